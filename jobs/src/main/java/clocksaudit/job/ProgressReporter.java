package clocksaudit.job;

import clocksaudit.judge.StopLimits;
import clocksaudit.report.view.TerminalView;
import clocksaudit.store.Journal;
import clocksaudit.tally.Obstacle;
import clocksaudit.tally.PlacedMismatch;
import clocksaudit.tally.SliceResult;
import clocksaudit.tally.Tally;
import clocksaudit.text.Text;
import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Tells the user how judging goes: its progress, each solver's first mismatches, and any long wait.
 */
final class ProgressReporter {
  private static final int MISMATCHES_SHOWN = 3;
  private static final Duration BETWEEN_LOOKS = Duration.ofSeconds(1);
  private static final Duration LONG_AUDIT = Duration.ofMinutes(2);

  private final Progress progress;
  private final List<SolverAudit> audits;
  private final Map<SolverAudit, Set<Long>> shown = new HashMap<>();
  private final long judgedBefore;
  private long lookedAt = System.nanoTime();
  private boolean mayWarn;

  ProgressReporter(Progress progress, List<SolverAudit> audits, long deadline) {
    this.progress = progress;
    this.audits = audits;
    this.mayWarn = deadline == StopLimits.UNLIMITED;
    this.judgedBefore = judged();
    progress.begin(
        "Judging",
        audits.stream().mapToLong(SolverAudit::statesLeft).sum(),
        deadline - System.currentTimeMillis());
  }

  private long judged() {
    return audits.stream().mapToLong(audit -> audit.tally().states()).sum();
  }

  /** Call it before the audit takes the result. */
  void received(SolverAudit audit, SliceResult result) {
    result.tally().simplest().forEach(failure -> show(audit, failure));
    Obstacle obstacle = result.obstacle();
    if (obstacle != null && obstacle.cause() == Obstacle.Cause.HOST_RETIRED && audit.isWarm()) {
      note(
          audit,
          "Every run will be a new process, which is slower, because " + obstacle.message() + ".");
    }
  }

  /** Shows mismatches without waiting for the slices of the solvers that are being judged. */
  void update(Set<SolverAudit> underWay) throws IOException {
    progress.reach(judged() - judgedBefore);
    if (System.nanoTime() - lookedAt > BETWEEN_LOOKS.toNanos()) {
      for (SolverAudit audit : underWay) {
        if (shownOf(audit).size() < MISMATCHES_SHOWN) {
          audit.unreported().stream()
              .map(Journal.Evidence::failure)
              .filter(PlacedMismatch::isLocated)
              .forEach(failure -> show(audit, failure));
        }
      }
      lookedAt = System.nanoTime();
    }
    Duration left = progress.timeLeft().orElse(Duration.ZERO);
    if (mayWarn && left.compareTo(LONG_AUDIT) > 0) {
      mayWarn = false;
      progress.note(
          "This audit will take a while. For a first look, use --time-budget 1m. Ctrl-C keeps the work so far.");
    }
  }

  private Set<Long> shownOf(SolverAudit audit) {
    return shown.computeIfAbsent(audit, none -> new HashSet<>());
  }

  private void show(SolverAudit audit, PlacedMismatch failure) {
    // A quick check is about to print its own account.
    if (!audit.options().scope().quick()
        && shownOf(audit).size() < MISMATCHES_SHOWN
        && shownOf(audit).add(failure.mismatch().state())) {
      note(audit, TerminalView.line(audit.options().problem(), failure.mismatch()));
    }
  }

  private void note(SolverAudit audit, String line) {
    progress.about(audits.size() > 1 ? audit.solver().label() : null);
    progress.note(line);
    progress.about(null);
  }

  /** For a run that ends without a report. */
  static void tellFindings(Progress progress, List<SolverAudit> audits) throws IOException {
    for (SolverAudit audit : audits) {
      Tally tally = audit.tally();
      List<PlacedMismatch> unreported =
          audit.unreported().stream().map(Journal.Evidence::failure).toList();
      if (tally.states() > 0 || !unreported.isEmpty()) {
        progress.note(
            "%s so far: %s in %s. This is no verdict on the rest."
                .formatted(
                    Text.brief(audit.solver().label(), 60),
                    Text.count(tally.mismatches() + unreported.size(), "mismatch"),
                    Text.count(tally.states() + unreported.size(), "state")));
        Stream.concat(tally.simplest().stream(), unreported.stream())
            .limit(1)
            .forEach(
                failure ->
                    progress.note(
                        TerminalView.line(audit.options().problem(), failure.mismatch())));
      }
    }
  }
}
