package clocksaudit.tally;

import clocksaudit.order.Range;
import clocksaudit.order.StateOrder;
import java.io.Serializable;
import java.util.Comparator;

/**
 * A mismatch, and where in the {@link StateOrder} it happened.
 *
 * @param run the positions that shared its process, or just its own if it fails alone too
 */
public record PlacedMismatch(Mismatch mismatch, long position, Range run, Recurrence recurrence)
    implements Serializable {
  /** Shortest right answer first, and unsolvable states last. */
  static final Comparator<PlacedMismatch> SIMPLEST_FIRST =
      Comparator.comparing(
          PlacedMismatch::mismatch,
          Comparator.comparingInt(Mismatch::distance).thenComparingLong(Mismatch::state));

  /** The row of the report, whose detail says what happened when the state was run again. */
  public Mismatch row() {
    return mismatch.withDetail(recurrence.describe(position - run.from(), mismatch.detail()));
  }

  public PlacedMismatch with(Recurrence other) {
    return new PlacedMismatch(mismatch, position, run, other);
  }

  /** False if this state only stands for a run that failed on it or on a later one. */
  public boolean isLocated() {
    return recurrence != Recurrence.NOT_LOCATED;
  }
}
