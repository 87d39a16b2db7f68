package clocksaudit.job;

import clocksaudit.judge.StopLimits;
import clocksaudit.order.Slice;
import clocksaudit.tally.SliceResult;
import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * One queue of slices for all solvers. It takes the solvers in order, and gives each an equal share
 * of the time budget. What one does not need goes to the others.
 */
final class SliceQueue {
  /** A share with less than this left is used up. */
  private static final long LEAST_MILLIS = 20;

  private final List<SolverAudit> audits;
  private final int cores;
  private final LongSupplier clock;
  private final long deadline;

  /** The least time that each solver gets, even if others overrun the deadline. */
  private final long guaranteedMillis;

  /** The time that each solver's slices under way are expected to take. */
  private final Map<SolverAudit, Long> reserved = new HashMap<>();

  /** A slice that has been handed out. */
  record Assignment(
      SolverAudit audit, Slice slice, StopLimits limits, boolean warm, long reservedMillis) {}

  /**
   * The budget is what is left of it, or null for none. The clock gives milliseconds since the
   * epoch.
   */
  SliceQueue(List<SolverAudit> audits, int cores, @Nullable Duration budget, LongSupplier clock) {
    this.audits = audits;
    this.cores = cores;
    this.clock = clock;
    this.deadline = budget == null ? StopLimits.UNLIMITED : clock.getAsLong() + budget.toMillis();
    this.guaranteedMillis =
        budget == null || audits.size() < 2 ? 0 : budget.toMillis() / (2L * audits.size());
  }

  long deadline() {
    return deadline;
  }

  /** A slice to judge now, if there is one. More may come as results do. */
  Optional<Assignment> next() {
    List<SolverAudit> open = audits.stream().filter(audit -> audit.statesLeft() > 0).toList();
    if (deadline == StopLimits.UNLIMITED) {
      return open.stream()
          .filter(SolverAudit::hasSliceReady)
          .findFirst()
          .map(audit -> assign(audit, deadline, StopLimits.UNLIMITED));
    }
    long now = clock.getAsLong();
    // The core time to share out: what remains until the deadline, plus what these solvers have
    // spent.
    long pool = (deadline - now) * cores + open.stream().mapToLong(SolverAudit::spentMillis).sum();
    for (int i = 0; i < open.size(); i++) {
      SolverAudit audit = open.get(i);
      long share = Math.max(guaranteedMillis, now < deadline ? pool / (open.size() - i) : 0);
      pool -= Math.max(share, audit.spentMillis());
      long unspent = share - audit.spentMillis();
      if (audit.hasSliceReady()
          && (audit.nextSliceIsRequired()
              || unspent - reserved.getOrDefault(audit, 0L) > LEAST_MILLIS)) {
        long until = Math.max(deadline, now + guaranteedMillis - audit.spentMillis());
        return Optional.of(assign(audit, until, Math.max(LEAST_MILLIS, unspent / cores)));
      }
    }
    return Optional.empty();
  }

  private Assignment assign(SolverAudit audit, long until, long millis) {
    Slice slice = audit.nextSlice();
    long expected =
        millis == StopLimits.UNLIMITED ? 0 : Math.min(millis, audit.expectedMillis(slice));
    reserved.merge(audit, expected, Long::sum);
    return new Assignment(audit, slice, audit.limits(until, millis), audit.isWarm(), expected);
  }

  void finished(Assignment assignment, SliceResult result) {
    reserved.merge(assignment.audit, -assignment.reservedMillis, Long::sum);
    assignment.audit.add(assignment.slice, result);
  }

  /**
   * Call it when idle. A task that died may have recorded a time-out or retired a host, which adds
   * work.
   */
  Optional<Assignment> nextAfterLostTasks() throws IOException {
    for (SolverAudit audit : audits) {
      audit.catchUpWithJournal();
    }
    return next();
  }
}
