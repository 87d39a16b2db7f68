package clocksaudit.analysis;

import clocksaudit.judge.BatchRunner;
import clocksaudit.judge.ProgramBatchRunner;
import clocksaudit.problem.Problem;
import clocksaudit.program.RunResult;
import clocksaudit.program.Runner;
import clocksaudit.program.TimeLimit;
import clocksaudit.program.Timing;
import clocksaudit.referee.Referee;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.function.BooleanSupplier;

/**
 * Runs a program to learn more about its failures. No such run is evidence, so a deadline may cut
 * it.
 */
public record Experiment(Runner runner, BooleanSupplier timeIsUp) {
  /** The deadline is in milliseconds since the epoch. */
  public Experiment(Runner runner, long deadline) {
    this(runner, () -> System.currentTimeMillis() >= deadline);
  }

  boolean isLate() {
    return timeIsUp.getAsBoolean();
  }

  BatchRunner.Outcome run(Referee referee, Duration timeLimit, long... states)
      throws IOException, InterruptedException {
    return isLate()
        ? new BatchRunner.Stopped(List.of(), Timing.START)
        : new ProgramBatchRunner(referee, runner)
            .run(states, TimeLimit.of(timeLimit), (answers, justAnswered) -> isLate());
  }

  /** Runs one state, and leaves its output unjudged. */
  RunResult watch(Problem problem, Duration timeLimit, long state)
      throws IOException, InterruptedException {
    return runner.run(
        ProgramBatchRunner.request(problem, new long[] {state}, TimeLimit.of(timeLimit)),
        new Runner.Observer() {
          @Override
          public boolean stopsRun(int answers, boolean justAnswered) {
            return isLate();
          }
        });
  }
}
