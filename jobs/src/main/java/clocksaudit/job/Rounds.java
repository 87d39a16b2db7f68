package clocksaudit.job;

import clocksaudit.judge.Assignment;
import clocksaudit.spark.TaskRunner;
import clocksaudit.tally.TaskResult;
import clocksaudit.text.Text;
import java.io.IOException;
import java.util.List;
import java.util.function.LongSupplier;

/**
 * Judges in rounds. Each round is one job, whose tasks are the slices that the {@link Planner} has
 * chosen. The next round starts as soon as no task is waiting for a core, so that one slow slice
 * does not keep the other cores idle.
 *
 * @param clock gives the milliseconds since the epoch
 */
record Rounds(Planner planner, TaskRunner<Assignment, TaskResult> runner, LongSupplier clock) {
  /** What the driver does besides planning. */
  interface Listener {
    /** Sees a result before it counts, and returns the one that is to count. */
    TaskResult received(Assignment assignment, TaskResult result)
        throws IOException, InterruptedException;

    /**
     * Is called for each result that judged a state, so that it can be saved. Those of a retired
     * host are ignored again when they are restored.
     */
    void accepted(SolverAudit audit, TaskResult result) throws IOException;

    /** Is called many times a second. */
    void tick() throws IOException;
  }

  /** Judges all that is left, or as much as the limits allow. */
  void run(Listener listener) throws IOException, InterruptedException {
    while (true) {
      cancelWhatIsNotNeeded();
      if (!startRoundIfDue()) {
        // A task that died may have recorded a time-out or retired a warm host, which adds work.
        catchUpWithJournals(planner.audits());
        if (!startRoundIfDue()) {
          return;
        }
      }
      for (TaskRunner.Finished<Assignment, TaskResult> task : runner.awaitResults()) {
        TaskResult result = listener.received(task.item(), task.result());
        SolverAudit audit = planner.auditOf(task.item());
        audit.add(result, clock.getAsLong());
        if (result.tally().states() > 0) {
          listener.accepted(audit, result);
        }
      }
      listener.tick();
    }
  }

  private void cancelWhatIsNotNeeded() throws IOException {
    long now = clock.getAsLong();
    int cores = runner.cores();
    List<Assignment> cancelled =
        runner.cancelIf(round -> planner.isWorthCancelling(round, now, cores));
    // A slice that is handed out again must know of a time-out that its cancelled task had seen.
    catchUpWithJournals(auditsOf(cancelled));
  }

  /** Returns false if no task is under way and there is none to start. */
  private boolean startRoundIfDue() {
    int cores = runner.cores();
    List<Assignment> underWay = runner.unfinished();
    List<Assignment> round =
        underWay.size() > cores ? List.of() : planner.nextRound(underWay, clock.getAsLong(), cores);
    if (!round.isEmpty()) {
      runner.start(name(round), round);
    }
    return !(underWay.isEmpty() && round.isEmpty());
  }

  private static void catchUpWithJournals(List<SolverAudit> audits) throws IOException {
    for (SolverAudit audit : audits) {
      audit.catchUpWithJournal();
    }
  }

  private List<SolverAudit> auditsOf(List<Assignment> slices) {
    return slices.stream().map(planner::auditOf).distinct().toList();
  }

  /** What the Spark UI calls the job. */
  private String name(List<Assignment> round) {

    return "Judging %s on %s in %s"
        .formatted(
            Audit.nameOf(auditsOf(round).stream().map(SolverAudit::solver).toList()),
            Text.count(round.stream().mapToLong(each -> each.slice().size()).sum(), "state"),
            Text.count(round.size(), "slice"));
  }
}
