package clocksaudit.program.trial;

import clocksaudit.program.judge.JudgedRun;
import clocksaudit.program.launch.ProcessRunner;
import clocksaudit.program.launch.TimeLimit;
import clocksaudit.referee.Referee;
import java.io.IOException;
import java.time.Duration;
import java.util.function.BooleanSupplier;

/**
 * Runs a program to learn more about its failures. No such run is evidence, so a deadline may cut
 * it.
 */
public record Experiment(ProcessRunner runner, BooleanSupplier timeIsUp) {
  boolean isLate() {
    return timeIsUp.getAsBoolean();
  }

  JudgedRun run(Referee referee, Duration timeLimit, long... states)
      throws IOException, InterruptedException {
    return JudgedRun.run(
        runner, referee, states, TimeLimit.of(timeLimit), (answers, justAnswered) -> isLate());
  }
}
