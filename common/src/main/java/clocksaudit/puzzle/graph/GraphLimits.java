package clocksaudit.puzzle.graph;

import clocksaudit.text.BadInputException;
import clocksaudit.text.Text;

/** Refuses a puzzle as soon as it has too many states for the tool, or for this JVM's heap. */
final class GraphLimits {
  private static final long MIB = 1 << 20;

  /** The rest of the heap is for the garbage collector, and for whatever else is running. */
  private static final double USABLE_HEAP = 0.7;

  private final int moves;
  private final int maxStates;
  private final long heapBytes;
  private final long bytesPerState;
  private final long statesInHeap;

  GraphLimits(BoardPacking packing, int moves, long heapBytes) {
    this.moves = moves;
    this.heapBytes = heapBytes;
    maxStates = Graph.maxStates(moves);
    // While the states are numbered, first the boards and then the successors are held twice.
    long board = (long) Long.BYTES * packing.words;
    long successors = (long) Integer.BYTES * moves;
    bytesPerState =
        board
            + successors
            + Math.max(board + BoardSet.TABLE_BYTES_PER_BOARD, successors)
            + Long.BYTES;
    statesInHeap = (long) (USABLE_HEAP * (double) heapBytes) / bytesPerState;
  }

  void check(int states) {
    if (states > maxStates) {
      throw new BadInputException(
          "The puzzle has over %s, which is the limit for %s. If it should have fewer, check that its moves cannot make new boards for ever."
              .formatted(Text.count(maxStates, "state"), Text.count(moves, "move")));
    } else if (states > statesInHeap) {
      throw heapTooSmall();
    }
  }

  /** The number of states is not known yet, so it gives the size for as many as there may be. */
  BadInputException heapTooSmall() {
    long gib = (long) ((double) (maxStates * bytesPerState) / USABLE_HEAP) / (1024 * MIB) + 1;
    return new BadInputException(
        "The puzzle is too large for a heap of %s MiB: exploring it takes about %s MiB for each million states. The largest puzzle allowed needs %s GiB. Set the heap with --conf spark.driver.memory=%3$sg (for spark-submit, before the jar), or in a test with -Xmx%3$sg."
            .formatted(
                Text.count(heapBytes / MIB), (long) ((double) bytesPerState / USABLE_HEAP), gib));
  }
}
