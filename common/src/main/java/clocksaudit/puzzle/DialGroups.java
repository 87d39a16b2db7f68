package clocksaudit.puzzle;

import java.util.Arrays;

/**
 * Takes a state apart several dials at a time, from the last. A group's value indexes a table,
 * which is far quicker than a step for each dial.
 */
final class DialGroups {
  private static final int MAX_VALUES = 1024;

  private final DialPuzzle puzzle;
  private final int cells;

  /** How many dials a group has. That of the first dials may have fewer. */
  private final int size;

  private final int values;

  /** If a group's values are a power of two, its exponent, which spares a division. Otherwise 0. */
  private final int bits;

  DialGroups(DialPuzzle puzzle) {
    this.puzzle = puzzle;
    cells = puzzle.cells();
    size = puzzle.dialsWithin(MAX_VALUES);
    values = (int) puzzle.statesOf(size);
    bits = Integer.bitCount(values) == 1 ? Integer.numberOfTrailingZeros(values) : 0;
  }

  private long withoutLastGroup(long state) {
    return bits == 0 ? state / values : state >>> bits;
  }

  /** For each value, the steps of its dials, end to end. */
  private int[] stepsTable() {
    int[] table = new int[values * size];
    for (int value = 0; value < values; value++) {
      System.arraycopy(puzzle.steps(value), cells - size, table, value * size, size);
    }
    return table;
  }

  BoardReader reader(int[] shownBySteps) {
    int[] table = stepsTable();
    Arrays.setAll(table, i -> shownBySteps[table[i]]);
    return (state, board) -> {
      long rest = state;
      for (int end = cells; end > 0; end -= size) {
        long next = withoutLastGroup(rest);
        int length = Math.min(size, end);
        System.arraycopy(
            table, ((int) (rest - next * values) + 1) * size - length, board, end - length, length);
        rest = next;
      }
    };
  }

  /** It keeps a histogram of each group's values, and works the dials out of those at the end. */
  CellCounter counter() {
    long[][] histograms = new long[(cells + size - 1) / size][values];
    return new CellCounter() {
      @Override
      public void add(long[] states, int count) {
        for (int i = 0; i < count; i++) {
          long rest = states[i];
          for (long[] histogram : histograms) {
            long next = withoutLastGroup(rest);
            histogram[(int) (rest - next * values)]++;
            rest = next;
          }
        }
      }

      @Override
      public long[][] counts() {
        int[] steps = stepsTable();
        long[][] counts = new long[cells][puzzle.faceCount()];
        for (int fromLast = 0; fromLast < cells; fromLast++) {
          for (int value = 0; value < values; value++) {
            counts[cells - 1 - fromLast][steps[(value + 1) * size - 1 - fromLast % size]] +=
                histograms[fromLast / size][value];
          }
        }
        return counts;
      }
    };
  }
}
