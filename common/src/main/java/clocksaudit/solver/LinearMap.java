package clocksaudit.solver;

import clocksaudit.puzzle.DialPuzzle;
import java.util.Arrays;
import java.util.function.LongUnaryOperator;

/**
 * Applies a linear function of the dials to a state's number, by a table for each group of them.
 */
final class LinearMap {
  private static final int MAX_TABLE_SIZE = 4096;

  /** Most boards need this many tables at most, and get them without a loop. */
  private static final int FEW = 3;

  private final Packing packing;

  /** The tables one after another, from that of the last dials to that of the first. */
  private final long[] tables;

  private final int size;

  /** The bits of a state that one table takes, or 0 if its size is no power of two. */
  private final int bits;

  /** The function takes a packed board to a packed word. */
  LinearMap(DialPuzzle puzzle, Packing packing, LongUnaryOperator function) {
    this.packing = packing;
    int dials = puzzle.cells();
    long[] images = new long[dials];
    Arrays.setAll(images, dial -> function.applyAsLong(1L << packing.shift(dial)));
    int group = Math.min((dials + FEW - 1) / FEW, puzzle.dialsWithin(MAX_TABLE_SIZE));
    size = (int) puzzle.statesOf(group);
    tables = new long[Math.max(FEW, (dials + group - 1) / group) * size];
    for (int end = dials, start = 0; end > 0; end -= group, start += size) {
      long[] sums = packing.sums(Arrays.copyOfRange(images, Math.max(0, end - group), end));
      System.arraycopy(sums, 0, tables, start, sums.length);
    }
    bits = Integer.bitCount(size) == 1 ? Integer.numberOfTrailingZeros(size) : 0;
  }

  long apply(long state) {
    long second = higher(state);
    long third = higher(second);
    long sum = packing.add(packing.add(part(0, state), part(size, second)), part(2 * size, third));
    long rest = third;
    for (int start = FEW * size; start < tables.length; start += size) {
      rest = higher(rest);
      sum = packing.add(sum, part(start, rest));
    }
    return sum;
  }

  private long higher(long digits) {
    return bits == 0 ? digits / size : digits >>> bits;
  }

  private long part(int start, long digits) {
    return tables[start + (int) (bits == 0 ? digits % size : digits & (size - 1))];
  }
}
