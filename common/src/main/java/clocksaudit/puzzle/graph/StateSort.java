package clocksaudit.puzzle.graph;

import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * Puts the states in order: by distance, with the unsolvable ones last, and then in dictionary
 * order of their cells. Reports store the places in this order, so it must never change.
 */
final class StateSort {
  /** A key holds as many cells as fit, and below them the state. So it sorts as a plain number. */
  private static final int STATE_BITS = Integer.numberOfTrailingZeros(Graph.MAX_STATES);

  private static final long STATE_MASK = (1L << STATE_BITS) - 1;

  private final MoveBlock.Boards boards;
  private final BoardPacking packing;
  private final int cellsPerKey;
  private final long[] keys;
  private final int[] levelEnds = new int[Graph.UNSOLVABLE + 1];

  StateSort(MoveBlock.Boards boards, BoardPacking packing, byte[] distances) {
    this.boards = boards;
    this.packing = packing;
    cellsPerKey = (Long.SIZE - 1 - STATE_BITS) / packing.bitsPerCell;
    keys = new long[distances.length];
    int[] sizes = new int[levelEnds.length];
    for (byte distance : distances) {
      sizes[Byte.toUnsignedInt(distance)]++;
    }
    for (int level = 1; level < sizes.length; level++) {
      levelEnds[level] = levelEnds[level - 1] + sizes[level - 1];
    }
    for (int state = 0; state < distances.length; state++) {
      keys[levelEnds[Byte.toUnsignedInt(distances[state])]++] = state;
    }
    IntStream.range(0, sizes.length)
        .filter(level -> sizes[level] > 1)
        .boxed()
        .toList()
        .parallelStream()
        .forEach(
            level ->
                sort(levelEnds[level] - sizes[level], levelEnds[level], 0, new int[packing.cells]));
  }

  /** For each distance, how many states are at most that far. */
  int[] levelEnds() {
    return levelEnds;
  }

  /** The state at this place in the order. */
  int stateAt(int place) {
    return (int) (keys[place] & STATE_MASK);
  }

  /** Sorts states whose cells before this one are all the same. The board is a buffer. */
  private void sort(int from, int to, int firstCell, int[] board) {
    int endCell = Math.min(packing.cells, firstCell + cellsPerKey);
    for (int place = from; place < to; place++) {
      boards.unpack(stateAt(place), board);
      long cells = 0;
      for (int cell = firstCell; cell < endCell; cell++) {
        cells = cells << packing.bitsPerCell | board[cell];
      }
      keys[place] = cells << STATE_BITS | stateAt(place);
    }
    Arrays.sort(keys, from, to);
    for (int start = from, end; start < to && endCell < packing.cells; start = end) {
      end = start + 1;
      while (end < to && keys[end] >>> STATE_BITS == keys[start] >>> STATE_BITS) {
        end++;
      }
      if (end - start > 1) {
        sort(start, end, endCell, board);
      }
    }
  }
}
