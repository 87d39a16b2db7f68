package clocksaudit.job;

import clocksaudit.job.spec.JobContext;
import clocksaudit.job.spec.SliceAttempt;
import clocksaudit.job.spec.SolverSpec;
import clocksaudit.judge.Assignment;
import clocksaudit.puzzle.MismatchKind;
import clocksaudit.solver.user.ExitGuard;
import clocksaudit.spark.Cluster;
import clocksaudit.store.AttemptWriter;
import clocksaudit.store.Journal;
import clocksaudit.tally.Obstacle;
import clocksaudit.tally.Tally;
import clocksaudit.tally.TaskResult;
import clocksaudit.text.BadInputException;
import java.io.IOException;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * What an executor does with one slice: it solves the states, judges them and writes their rows.
 */
final class JudgeTask {
  private JudgeTask() {}

  static TaskResult run(JobContext context, Assignment assignment)
      throws IOException, InterruptedException {
    long start = System.nanoTime();
    Journal journal = context.journals().get(assignment.solver());
    try (AttemptWriter writer = new AttemptWriter(journal, context.problem().puzzle())) {
      SliceAttempt attempt = new SliceAttempt(context, assignment, writer);
      // A task that starts after the deadline returns at once, without setting its solver up.
      Obstacle obstacle =
          attempt.score().goesOn(assignment.slice().from())
              ? judge(context.solvers().get(assignment.solver()), attempt)
              : null;
      Tally tally = attempt.score().tally();
      return new TaskResult(
          attempt.toAttempt(),
          tally,
          TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - start),
          executorExitObstacle(tally).orElse(obstacle));
    }
  }

  /** Returns what ended the slice early, other than its limits. */
  private static @Nullable Obstacle judge(SolverSpec solver, SliceAttempt attempt)
      throws IOException, InterruptedException {
    try {
      solver.judge(attempt);
      return attempt.score().obstacle();
    } catch (BadInputException e) {
      return new Obstacle(Obstacle.Cause.CANNOT_START, Cluster.withMachine(e.getMessage()));
    }
  }

  /** Whether a Java class has caused this JVM to end, which explains whatever else went wrong. */
  private static Optional<Obstacle> executorExitObstacle(Tally tally) {
    if (ExitGuard.exit() == ExitGuard.Exit.BY_SOLVER) {
      return Optional.of(
          new Obstacle(Obstacle.Cause.ENDS_EXECUTOR, Cluster.withMachine(ExitGuard.MESSAGE)));
    }
    // YARN has an executor's JVM send itself a signal at the first OutOfMemoryError.
    boolean endedForMemory =
        ExitGuard.exit() == ExitGuard.Exit.NOT_BY_SOLVER
            && tally.kinds().containsKey(MismatchKind.OUT_OF_MEMORY);
    return endedForMemory
        ? Optional.of(new Obstacle(Obstacle.Cause.ENDS_EXECUTOR, "The solver ran out of memory."))
        : Optional.empty();
  }
}
