package clocksaudit.audit;

import java.io.Serializable;
import java.util.Comparator;

/**
 * A mismatch, and where in the {@link Order} it happened.
 *
 * @param run the states that shared its process
 */
public record Failure(Mismatch mismatch, long position, Slice run) implements Serializable {
  /** Shortest right answer first, and unsolvable states last. */
  static final Comparator<Failure> SIMPLEST_FIRST =
      Comparator.comparing(
          Failure::mismatch,
          Comparator.comparingInt(Mismatch::distance).thenComparingLong(Mismatch::state));
}
