package clocksaudit.referee.bfs;

import clocksaudit.problem.Problem;
import clocksaudit.puzzle.PiecePuzzle;
import clocksaudit.referee.Neighbours;
import clocksaudit.referee.PieceBlocks;
import clocksaudit.text.BadInputException;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.function.LongConsumer;
import java.util.stream.IntStream;

/**
 * Breadth-first search for a puzzle of pieces. It goes outwards from the goal, which is state 0, to
 * predecessors. The certificate checks it by successors, so it would catch a mix-up of the two.
 */
final class PieceBfs {
  private static final byte NONE = (byte) DistanceTable.NONE;
  private static final long ONE_PER_BYTE = 0x0101010101010101L;
  private static final long LOW_SEVEN_BITS = 0x7f * ONE_PER_BYTE;
  private static final VarHandle WORDS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

  private final PieceBlocks blocks;
  private final Neighbours predecessors;

  private final byte[] table;
  private final ThreadLocal<int[]> buffers;

  private PieceBfs(Problem problem) {
    blocks = new PieceBlocks((PiecePuzzle) problem.puzzle());
    predecessors = Neighbours.predecessors(problem);
    buffers = ThreadLocal.withInitial(() -> new int[blocks.size()]);
    table = new byte[(int) problem.puzzle().states()];
    Arrays.fill(table, 1, table.length, NONE);
  }

  static DistanceTable search(Problem problem, LongConsumer progress) {
    PieceBfs search = new PieceBfs(problem);
    long total = 0;
    // One more level shows whether any state is past the limit.
    for (int distance = 0; distance <= PiecePuzzle.MAX_DISTANCE + 1; distance++) {
      int level = distance;
      long found =
          IntStream.range(0, search.blocks.count())
              .parallel()
              .mapToLong(block -> search.expand(block, level))
              .sum();
      if (found == 0) {
        return new DistanceTable(problem.puzzle(), search.table);
      }
      total += found;
      progress.accept(total);
    }
    throw new BadInputException(
        "Some boards of this puzzle need more than %s moves, which is the limit."
            .formatted(PiecePuzzle.MAX_DISTANCE));
  }

  /**
   * For each state of the block at this distance, marks its unseen predecessors. Threads may race
   * to mark a state, but they all write the same distance. Returns how many states were at this
   * distance.
   */
  private int expand(int block, int distance) {
    int[] frontier = indicesAt(block, distance);
    if (frontier.length > 0) {
      predecessors.forEachMove(block, frontier, states -> markUnseen(states, distance + 1));
    }
    return frontier.length;
  }

  private void markUnseen(int[] states, int distance) {
    for (int state : states) {
      if (table[state] == NONE) {
        table[state] = (byte) distance;
      }
    }
  }

  /** The indices in the block of the states at this distance. It compares eight bytes at a time. */
  private int[] indicesAt(int block, int distance) {
    int size = blocks.size();
    int first = block * size;
    int[] indices = buffers.get();
    int count = 0;
    int index = 0;
    for (; index + Long.BYTES <= size; index += Long.BYTES) {
      long differing = (long) WORDS.get(table, first + index) ^ (distance * ONE_PER_BYTE);
      // This leaves the top bit of each byte that was zero, and no other bit.
      long equal = ~(((differing & LOW_SEVEN_BITS) + LOW_SEVEN_BITS) | differing | LOW_SEVEN_BITS);
      for (; equal != 0; equal &= equal - 1) {
        indices[count++] = index + Long.numberOfTrailingZeros(equal) / Byte.SIZE;
      }
    }
    for (; index < size; index++) {
      if (table[first + index] == (byte) distance) {
        indices[count++] = index;
      }
    }
    return Arrays.copyOf(indices, count);
  }
}
