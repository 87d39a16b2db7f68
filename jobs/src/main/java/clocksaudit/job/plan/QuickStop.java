package clocksaudit.job.plan;

import clocksaudit.job.spec.AuditScope;
import clocksaudit.judge.StopLimits;
import clocksaudit.order.StateOrder;
import clocksaudit.referee.Distances;
import clocksaudit.referee.Referee;
import clocksaudit.tally.Attempt;
import clocksaudit.tally.Ledger;
import java.util.stream.LongStream;

/**
 * Says when a quick check that has failed stops: soon after its first failure, once it has tried
 * the boards that need fewer moves than its simplest one. Instants are milliseconds since the
 * epoch.
 */
final class QuickStop {
  private static final int MAX_SIMPLER_BOARDS = 128;

  private final StateOrder order;
  private final Referee referee;
  private long earliest = StopLimits.UNLIMITED;

  QuickStop(StateOrder order, Referee referee) {
    this.order = order;
    this.referee = referee;
  }

  /** For an attempt that has just come back, when the solver is known to have failed. */
  void noteFailure(Attempt attempt, long now) {
    // The failure may have come at the very start of its slice.
    long left = AuditScope.AFTER_FIRST_FAILURE.toMillis() - attempt.elapsedMs();
    earliest = Math.min(earliest, now + Math.max(0, left));
  }

  long time(Ledger ledger) {
    return earliest == StopLimits.UNLIMITED || hasSimplerBoardsLeft(ledger)
        ? StopLimits.UNLIMITED
        : earliest;
  }

  /**
   * Whether a board that needs fewer moves than the simplest failure is still to be judged. In a
   * quick check, the edge states are followed by a board of each distance, in ascending order.
   * Unsolvable boards are all alike in this, so none is simpler than another.
   */
  private boolean hasSimplerBoardsLeft(Ledger ledger) {
    int simplest =
        ledger.tally().simplest().stream()
            .mapToInt(failure -> failure.mismatch().distance())
            .min()
            .orElse(0);
    long end = Math.min(order.size(), order.edges().length + MAX_SIMPLER_BOARDS);
    return simplest != Distances.UNSOLVABLE
        && LongStream.range(order.edges().length, end)
            .filter(position -> referee.distance(order.at(position)) != Distances.UNSOLVABLE)
            .takeWhile(position -> referee.distance(order.at(position)) < simplest)
            .anyMatch(position -> !ledger.hasAnyOf(position, position + 1));
  }
}
