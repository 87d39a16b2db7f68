package clocksaudit.job;

import static java.util.Objects.requireNonNull;

import clocksaudit.job.plan.Planner;
import clocksaudit.job.plan.SolverAudit;
import clocksaudit.progress.Progress;
import clocksaudit.report.view.TerminalView;
import clocksaudit.store.Journal;
import clocksaudit.tally.PlacedMismatch;
import clocksaudit.tally.Tally;
import clocksaudit.tally.TaskResult;
import clocksaudit.text.Text;
import java.io.IOException;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Tells the user how judging goes: its progress, any long wait and, for a single solver, the first
 * mismatches.
 */
final class ProgressReporter {
  private static final int MISMATCHES_SHOWN = 3;
  private static final int MAX_NAME_LENGTH = 60;
  private static final Duration BETWEEN_LOOKS = Duration.ofSeconds(1);
  private static final Duration LONG_AUDIT = Duration.ofMinutes(2);

  private final Progress progress;
  private final List<SolverAudit> audits;
  private final Set<Long> shown = new HashSet<>();
  private final long total;
  private long lookedAt = System.nanoTime();
  private boolean mayWarn;

  ProgressReporter(Progress progress, Planner planner) {
    this.progress = progress;
    audits = planner.audits();
    mayWarn = !planner.hasBudget();
    total = statesLeft();
    progress.begin("Judging", total, planner.deadline() - System.currentTimeMillis());
  }

  private long statesLeft() {
    long now = System.currentTimeMillis();
    return audits.stream()
        .filter(audit -> audit.stopReason(now) == null)
        .mapToLong(audit -> audit.order().size() - audit.tally().states())
        .sum();
  }

  /** Call it before the audit takes the result. */
  void received(SolverAudit audit, TaskResult result) {
    result.tally().simplest().forEach(this::show);
    if (result.withdraws() && audit.isProvisional()) {
      progress.note(
          (audits.size() > 1 ? Text.brief(audit.solver().label(), MAX_NAME_LENGTH) + ": " : "")
              + requireNonNull(result.obstacle()).message());
    }
  }

  /** Shows mismatches without waiting for their slices to end. */
  void update() throws IOException {
    progress.reach(total - statesLeft());
    if (showsMore() && System.nanoTime() - lookedAt > BETWEEN_LOOKS.toNanos()) {
      audits.get(0).unreported().stream()
          .map(Journal.Evidence::failure)
          .filter(PlacedMismatch::isLocated)
          .forEach(this::show);
      lookedAt = System.nanoTime();
    }
    Duration left = progress.timeLeft().orElse(Duration.ZERO);
    if (mayWarn && left.compareTo(LONG_AUDIT) > 0) {
      mayWarn = false;
      progress.note(
          "This audit will take a while. For a first look, use --time-budget 1m. Ctrl-C keeps the work so far.");
    }
  }

  /** Several solvers get a table instead, and a quick check is about to print its own account. */
  private boolean showsMore() {
    return audits.size() == 1
        && !audits.get(0).options().scope().quick()
        && shown.size() < MISMATCHES_SHOWN;
  }

  private void show(PlacedMismatch failure) {
    if (showsMore() && shown.add(failure.mismatch().state())) {
      progress.note(TerminalView.line(audits.get(0).options().problem(), failure.mismatch()));
    }
  }

  /** For a run that ends without a report. */
  static void tellFindings(Progress progress, List<SolverAudit> audits) throws IOException {
    for (SolverAudit audit : audits) {
      Tally tally = audit.tally();
      List<PlacedMismatch> unreported =
          audit.unreported().stream()
              .map(Journal.Evidence::failure)
              .filter(
                  failure -> !audit.ledger().hasAnyOf(failure.position(), failure.position() + 1))
              .toList();
      if (tally.states() > 0 || !unreported.isEmpty()) {
        progress.note(
            "%s so far: %s in %s. This is no verdict on the rest."
                .formatted(
                    Text.brief(audit.solver().label(), MAX_NAME_LENGTH),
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
