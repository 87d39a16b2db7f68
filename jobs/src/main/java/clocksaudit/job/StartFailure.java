package clocksaudit.job;

import static java.util.Objects.requireNonNull;

import clocksaudit.job.spec.JobContext;
import clocksaudit.judge.Assignment;
import clocksaudit.judge.StopLimits;
import clocksaudit.order.Slice;
import clocksaudit.puzzle.MismatchKind;
import clocksaudit.spark.Cluster;
import clocksaudit.tally.Obstacle;
import clocksaudit.tally.TaskResult;
import clocksaudit.text.Text;
import clocksaudit.text.UnfinishedException;
import java.io.IOException;

/**
 * Finds out whose fault it is that an executor could not start a solver. A machine that lacks an
 * interpreter must not be blamed on the solver, and a program that prints what looks like a
 * loader's error must not end the job.
 */
final class StartFailure {
  private StartFailure() {}

  /**
   * Returns the result that is to count. If the solver could not start, the driver judges the rest
   * of the slice itself, and its result counts if the solver crashes there.
   *
   * @throws UnfinishedException if the executor's machine is at fault
   */
  static TaskResult retryOnDriver(JobContext context, Assignment assignment, TaskResult remote)
      throws IOException, InterruptedException {
    if (!cannotStart(remote) || remote.attempt().executor().equals(Cluster.executor())) {
      return remote;
    }
    Slice rest =
        new Slice(
            assignment.slice().number(), remote.attempt().judged().to(), assignment.slice().to());
    StopLimits limits = context.options().scope().limits();
    TaskResult here =
        JudgeTask.run(
            context,
            new Assignment(assignment.solver(), rest, limits, assignment.provisional(), 0));
    if (cannotStart(here)) {
      return remote;
    } else if (here.tally().kinds().containsKey(MismatchKind.CRASHED)) {
      return here;
    }
    throw new UnfinishedException(
        "%s The driver can start %s, so fix that machine or leave it out."
            .formatted(
                requireNonNull(remote.obstacle()).message(),
                Text.quote(context.solvers().get(assignment.solver()).label())));
  }

  private static boolean cannotStart(TaskResult result) {
    return result.obstacle() != null && result.obstacle().cause() == Obstacle.Cause.CANNOT_START;
  }
}
