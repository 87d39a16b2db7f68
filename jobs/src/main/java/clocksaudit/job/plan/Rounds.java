package clocksaudit.job.plan;

import static java.util.Objects.requireNonNullElse;

import clocksaudit.job.spec.SolverSpec;
import clocksaudit.judge.Assignment;
import clocksaudit.spark.TaskRunner;
import clocksaudit.tally.TaskResult;
import clocksaudit.text.Text;
import java.io.IOException;
import java.util.List;
import java.util.function.LongSupplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.event.Level;

/**
 * Judges in rounds. Each round is one job, whose tasks are the slices that the {@link Planner} has
 * chosen. The next round starts as soon as no task is waiting for a core, so that one slow slice
 * does not keep the other cores idle.
 *
 * @param clock gives the milliseconds since the epoch
 */
public record Rounds(
    Planner planner, TaskRunner<Assignment, TaskResult> runner, LongSupplier clock) {
  private static final Logger LOG = LoggerFactory.getLogger(Rounds.class);

  /** A slice that takes this much longer than expected is worth a line at the log's usual level. */
  private static final long OVERRUN_MILLIS = 3000;

  /** What the driver does besides planning. */
  public interface Listener {
    /** Sees a result before it counts, and returns the one that is to count. */
    TaskResult received(Assignment assignment, TaskResult result)
        throws IOException, InterruptedException;

    /**
     * Is called for each result that judged a state, so that it can be saved. Those that are
     * withdrawn are ignored again when they are restored.
     */
    void accepted(SolverAudit audit, TaskResult result) throws IOException;

    /** Is called many times a second. */
    void tick() throws IOException;
  }

  /** Judges all that is left, or as much as the limits allow. */
  public void run(Listener listener) throws IOException, InterruptedException {
    while (true) {
      cancelWhatIsNotNeeded();
      if (!startRoundIfDue()) {
        // A task that died may have required a position or withdrawn results, which adds work.
        catchUpWithJournals(planner.audits());
        if (!startRoundIfDue()) {
          return;
        }
      }
      for (TaskRunner.Finished<Assignment, TaskResult> task : runner.awaitResults()) {
        TaskResult result = listener.received(task.item(), task.result());
        SolverAudit audit = planner.auditOf(task.item());
        log(task.item(), result);
        audit.add(result, clock.getAsLong());
        if (result.tally().states() > 0) {
          listener.accepted(audit, result);
        }
      }
      listener.tick();
    }
  }

  private void log(Assignment assignment, TaskResult result) {
    boolean isUnusual =
        result.obstacle() != null || result.millis() > assignment.expectedMillis() + OVERRUN_MILLIS;
    if (isUnusual || LOG.isDebugEnabled()) {
      LOG.atLevel(isUnusual ? Level.INFO : Level.DEBUG)
          .log(
              "Slice {} of {} judged {} of {} on executor {} in {}, where {} was expected. {}",
              assignment.slice().number(),
              solversOf(List.of(assignment)),
              Text.count(result.tally().states()),
              Text.count(assignment.slice().size(), "state"),
              result.attempt().executor(),
              Text.duration(result.millis()),
              Text.duration(assignment.expectedMillis()),
              result.obstacle() == null ? "" : Text.printable(result.obstacle().message()));
    }
  }

  private void cancelWhatIsNotNeeded() throws IOException {
    long now = clock.getAsLong();
    int cores = runner.cores();
    List<Assignment> cancelled =
        runner.cancelIf(round -> planner.isWorthCancelling(round, now, cores));
    for (SolverAudit audit : auditsOf(cancelled)) {
      LOG.info(
          "Cancelled a round with slices of {}. Early stop: {}.",
          SolverSpec.nameOf(List.of(audit.solver())),
          requireNonNullElse(audit.stopReason(now), "none, so they will be planned again"));
    }
    // A slice that is handed out again must know what its cancelled task has required.
    catchUpWithJournals(auditsOf(cancelled));
  }

  /** Returns false if no task is under way and there is none to start. */
  private boolean startRoundIfDue() {
    int cores = runner.cores();
    List<Assignment> underWay = runner.unfinished();
    List<Assignment> round =
        underWay.size() > cores ? List.of() : planner.nextRound(underWay, clock.getAsLong(), cores);
    if (!round.isEmpty()) {
      LOG.info(
          "{}, for {} with {} under way. At the pace so far that is {} of work. {}",
          name(round),
          Text.count(cores, "core"),
          Text.count(underWay.size(), "slice"),
          Text.duration(round.stream().mapToLong(Assignment::expectedMillis).sum()),
          planner.hasBudget()
              ? "The time budget has %s left."
                  .formatted(Text.duration(Math.max(0, planner.deadline() - clock.getAsLong())))
              : "There is no time budget.");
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

  private String solversOf(List<Assignment> slices) {
    return SolverSpec.nameOf(auditsOf(slices).stream().map(SolverAudit::solver).toList());
  }

  /** What the Spark UI calls the job. */
  private String name(List<Assignment> round) {

    return "Judging %s on %s in %s"
        .formatted(
            solversOf(round),
            Text.count(round.stream().mapToLong(each -> each.slice().size()).sum(), "state"),
            Text.count(round.size(), "slice"));
  }
}
