package clocksaudit.referee;

import clocksaudit.message.UnfinishedException;
import clocksaudit.puzzle.Puzzle;
import java.util.Arrays;

/**
 * Proves a table of distances right, however it was made. It is right if and only if the solved
 * state has distance 0, and every other is one further than its nearest successor, or is unsolvable
 * just when all its successors are. A part proves nothing: every block must be checked.
 */
public final class Certificate {
  private static final int MAX_STATES_PER_BLOCK = 1024;

  private Certificate() {}

  /** How many blocks the states come in. A block's states differ in their last dials only. */
  public static int blocks(Puzzle puzzle) {
    return blockDials(puzzle).size();
  }

  private static DialRange blockDials(Puzzle puzzle) {
    return new DialRange(puzzle, 0, puzzle.dials() - puzzle.dialsWithin(MAX_STATES_PER_BLOCK));
  }

  /** Checks a range of blocks, and returns how many states that was. */
  public static long check(Puzzle puzzle, Distances distances, int fromBlock, int toBlock) {
    DialRange first = blockDials(puzzle);
    DialRange last = new DialRange(puzzle, first.to(), puzzle.dials());
    int[][] lastAfterMove = last.table();
    int[] nearest = new int[last.size()];
    long checked = 0;
    for (int block = fromBlock; block < toBlock; block++) {
      Arrays.fill(nearest, Distances.UNSOLVABLE);
      for (int move = 0; move < lastAfterMove.length; move++) {
        lower(nearest, distances, first.turn(block, move) * nearest.length, lastAfterMove[move]);
      }
      compare(nearest, distances, block * nearest.length);
      checked += nearest.length;
    }
    return checked;
  }

  private static void lower(int[] nearest, Distances distances, int base, int[] offsets) {
    for (int i = 0; i < nearest.length; i++) {
      nearest[i] = Math.min(nearest[i], distances.of(base + offsets[i]));
    }
  }

  private static void compare(int[] nearest, Distances distances, int base) {
    for (int i = 0; i < nearest.length; i++) {
      int state = base + i;
      int due = state == 0 ? 0 : Math.min(nearest[i] + 1, Distances.UNSOLVABLE);
      if (distances.of(state) != due) {
        throw new UnfinishedException(
            "The BFS distances failed their check at state %d, so no verdict can be trusted. This is a bug in clocks-audit or faulty memory."
                .formatted(state));
      }
    }
  }
}
