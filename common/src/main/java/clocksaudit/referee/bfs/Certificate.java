package clocksaudit.referee.bfs;

import clocksaudit.problem.Problem;
import clocksaudit.puzzle.DialPuzzle;
import clocksaudit.referee.DialRange;
import clocksaudit.referee.Distances;
import java.util.Arrays;

/**
 * Proves a table of distances right, however it was made. It is right if and only if the solved
 * states have distance 0, and every other is one further than its nearest successor, or is
 * unsolvable just when all its successors are.
 */
final class Certificate {
  private static final int MAX_STATES_PER_BLOCK = 1024;

  private Certificate() {}

  /** How many blocks the states come in. A block's states differ in their last dials only. */
  static int blocks(DialPuzzle puzzle) {
    return blockDials(puzzle).size();
  }

  private static DialRange blockDials(DialPuzzle puzzle) {
    return new DialRange(puzzle, 0, puzzle.cells() - puzzle.dialsWithin(MAX_STATES_PER_BLOCK));
  }

  static void check(Problem problem, DistanceTable table, int fromBlock, int toBlock) {
    DialPuzzle puzzle = problem.dialPuzzle();
    DialRange first = blockDials(puzzle);
    DialRange last = new DialRange(puzzle, first.to(), puzzle.cells());
    int[][] lastAfterMove = last.table();
    int[] nearest = new int[last.size()];
    long[] goals = problem.goals();
    for (int block = fromBlock; block < toBlock; block++) {
      Arrays.fill(nearest, DistanceTable.NONE);
      for (int move = 0; move < lastAfterMove.length; move++) {
        lower(nearest, table, first.turn(block, move) * nearest.length, lastAfterMove[move]);
      }
      for (long goal : goals) {
        if (goal / nearest.length == block) {
          nearest[(int) (goal % nearest.length)] = -1;
        }
      }
      compare(nearest, table, block * nearest.length);
    }
  }

  private static void lower(int[] nearest, DistanceTable table, int base, int[] offsets) {
    for (int i = 0; i < nearest.length; i++) {
      nearest[i] = Math.min(nearest[i], table.entry(base + offsets[i]));
    }
  }

  private static void compare(int[] nearest, DistanceTable table, int base) {
    for (int i = 0; i < nearest.length; i++) {
      checkState(table, base + i, nearest[i]);
    }
  }

  /** The nearest successor of a solved state is given as -1. */
  static void checkState(DistanceTable table, int state, int nearest) {
    // One step beyond the largest byte is a distance that the table cannot hold.
    if (nearest == DistanceTable.NONE - 1
        || table.entry(state) != Math.min(nearest + 1, DistanceTable.NONE)) {
      throw Distances.refuted("The BFS distances failed their check at state " + state);
    }
  }
}
