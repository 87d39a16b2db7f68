package clocksaudit.solver;

import clocksaudit.puzzle.Puzzle;
import java.util.Arrays;
import java.util.function.LongUnaryOperator;

/**
 * Applies a linear function of the dials to a state's number, by a table for each third of them.
 */
final class LinearMap {
  private final Packing packing;
  private final long[] high;
  private final long[] middle;
  private final long[] low;

  /** The function takes a packed board to a packed word. */
  LinearMap(Puzzle puzzle, Packing packing, LongUnaryOperator function) {
    this.packing = packing;
    int dials = puzzle.dials();
    long[] images = new long[dials];
    Arrays.setAll(images, dial -> function.applyAsLong(1L << packing.shift(dial)));
    high = packing.sums(Arrays.copyOfRange(images, 0, dials / 3));
    middle = packing.sums(Arrays.copyOfRange(images, dials / 3, 2 * dials / 3));
    low = packing.sums(Arrays.copyOfRange(images, 2 * dials / 3, dials));
  }

  long apply(long state) {
    long upper = state / low.length;
    long sum =
        packing.add(high[(int) (upper / middle.length)], middle[(int) (upper % middle.length)]);
    return packing.add(sum, low[(int) (state % low.length)]);
  }
}
