package clocksaudit.tally;

import clocksaudit.order.Slice;
import clocksaudit.order.StateOrder;
import java.io.Serializable;
import java.util.Comparator;

/**
 * A mismatch, and where in the {@link StateOrder} it happened.
 *
 * @param run the states that shared its process
 */
public record PlacedMismatch(Mismatch mismatch, long position, Slice run) implements Serializable {
  /** Shortest right answer first, and unsolvable states last. */
  static final Comparator<PlacedMismatch> SIMPLEST_FIRST =
      Comparator.comparing(
          PlacedMismatch::mismatch,
          Comparator.comparingInt(Mismatch::distance).thenComparingLong(Mismatch::state));
}
