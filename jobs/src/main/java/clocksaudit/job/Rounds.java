package clocksaudit.job;

import clocksaudit.judge.Assignment;
import clocksaudit.spark.TaskRunner;
import clocksaudit.tally.SliceResult;
import clocksaudit.text.Text;
import java.io.IOException;
import java.util.List;
import java.util.function.LongSupplier;

/**
 * Judges in rounds. Each round is one job, whose tasks are the slices that the {@link Planner} has
 * chosen. The next round starts as soon as no task is waiting for a core, so that a program that
 * hangs holds up one core and not all.
 *
 * @param clock gives the milliseconds since the epoch
 */
record Rounds(Planner planner, TaskRunner<Assignment, SliceResult> executors, LongSupplier clock) {
  /** What the driver does besides planning. */
  interface Listener {
    /** Sees a result before it counts, and returns the one that is to count. */
    SliceResult received(Assignment assignment, SliceResult result)
        throws IOException, InterruptedException;

    /** Is called many times a second. */
    void tick() throws IOException;
  }

  /** Judges all that is left, or as much as the limits allow. */
  void run(Listener listener) throws IOException, InterruptedException {
    while (keepExecutorsBusy() || findWorkOfLostTasks()) {
      for (TaskRunner.Finished<Assignment, SliceResult> task : executors.awaitResults()) {
        SliceResult result = listener.received(task.item(), task.result());
        planner.auditOf(task.item()).add(result, clock.getAsLong());
      }
      listener.tick();
    }
  }

  /** Returns false if no task is under way and there is none to start. */
  private boolean keepExecutorsBusy() {
    long now = clock.getAsLong();
    int cores = executors.cores();
    executors.cancelIf(round -> planner.isWorthCancelling(round, now, cores));
    List<Assignment> underWay = executors.unfinished();
    List<Assignment> round =
        underWay.size() > cores ? List.of() : planner.nextRound(underWay, now, cores);
    if (!round.isEmpty()) {
      executors.start(name(round), round);
    }
    return !(underWay.isEmpty() && round.isEmpty());
  }

  /** A task that died may have recorded a time-out or retired a host, which adds work. */
  private boolean findWorkOfLostTasks() throws IOException {
    for (SolverAudit audit : planner.audits()) {
      audit.catchUpWithJournal();
    }
    return keepExecutorsBusy();
  }

  /** What the Spark UI calls the job. */
  private String name(List<Assignment> round) {
    List<SolverAudit> audits = round.stream().map(planner::auditOf).distinct().toList();
    return "Judging %s on %s in %s"
        .formatted(
            Audit.nameOf(audits.stream().map(SolverAudit::solver).toList()),
            Text.count(round.stream().mapToLong(each -> each.slice().size()).sum(), "state"),
            Text.count(round.size(), "slice"));
  }
}
