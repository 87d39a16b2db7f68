package clocksaudit.referee.bfs;

import clocksaudit.problem.Problem;
import clocksaudit.puzzle.DialPuzzle;
import clocksaudit.puzzle.PiecePuzzle;
import clocksaudit.puzzle.graph.Graph;
import clocksaudit.referee.DialRange;
import clocksaudit.referee.Distances;
import clocksaudit.referee.Neighbours;
import clocksaudit.referee.PieceBlocks;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * Proves a table of distances right, however it was made. It is right if and only if the solved
 * states have distance 0, and every other is one further than its nearest successor, or is
 * unsolvable just when all its successors are. A move that changes nothing makes a state its own
 * successor, which does no harm: no distance is one more than itself.
 *
 * <p>It trusts only the arithmetic that gives the successors, which is {@link DialRange} or {@link
 * Neighbours}. Tests compare both with naive moves. A {@link Graph} has been compared with its own
 * rules.
 */
final class Certificate {
  static final int MAX_STATES_PER_BLOCK = 1024;

  /** Stands for the nearest successor of a solved state, whose distance must be 0. */
  private static final int SOLVED = -1;

  private Certificate() {}

  /** The dials that tell the blocks apart. A block's states differ in their last dials only. */
  static DialRange blockDials(DialPuzzle puzzle) {
    return new DialRange(puzzle, 0, puzzle.cells() - puzzle.dialsWithin(MAX_STATES_PER_BLOCK));
  }

  static void checkPieces(Problem problem, DistanceTable table, int fromBlock, int toBlock) {
    Neighbours successors = Neighbours.successors(problem);
    int[] nearest = new int[new PieceBlocks((PiecePuzzle) problem.puzzle()).size()];
    int[] everyIndex = IntStream.range(0, nearest.length).toArray();
    for (int block = fromBlock; block < toBlock; block++) {
      Arrays.fill(nearest, DistanceTable.NONE);
      successors.forEachMove(block, everyIndex, states -> takeMinimum(nearest, table, 0, states));
      requireOneMoreThanNearest(nearest, table, block, problem.goals());
    }
  }

  static void checkDials(Problem problem, DistanceTable table, int fromBlock, int toBlock) {
    DialPuzzle puzzle = problem.dialPuzzle();
    DialRange first = blockDials(puzzle);
    DialRange last = new DialRange(puzzle, first.to(), puzzle.cells());
    int[][] lastAfterMove = last.table();
    int[] nearest = new int[last.size()];
    long[] goals = problem.goals();
    for (int block = fromBlock; block < toBlock; block++) {
      Arrays.fill(nearest, DistanceTable.NONE);
      for (int move = 0; move < lastAfterMove.length; move++) {
        takeMinimum(nearest, table, first.turn(block, move) * nearest.length, lastAfterMove[move]);
      }
      requireOneMoreThanNearest(nearest, table, block, goals);
    }
  }

  static void checkGraph(Graph graph, DistanceTable table, int fromBlock, int toBlock) {
    int end = Math.min(graph.states(), toBlock * MAX_STATES_PER_BLOCK);
    for (int state = fromBlock * MAX_STATES_PER_BLOCK; state < end; state++) {
      int nearest = state < graph.statesWithin(0) ? SOLVED : DistanceTable.NONE;
      for (int move = 0; move < graph.moveCount(); move++) {
        int successor = graph.successor(state, move);
        nearest = successor == Graph.NO_MOVE ? nearest : Math.min(nearest, table.entry(successor));
      }
      requireOneMoreThan(nearest, table, state);
    }
  }

  /** The successor of state i of the block is {@code base + offsets[i]}. */
  private static void takeMinimum(int[] nearest, DistanceTable table, int base, int[] offsets) {
    for (int i = 0; i < nearest.length; i++) {
      nearest[i] = Math.min(nearest[i], table.entry(base + offsets[i]));
    }
  }

  private static void requireOneMoreThanNearest(
      int[] nearest, DistanceTable table, int block, long[] goals) {
    for (long goal : goals) {
      if (goal / nearest.length == block) {
        nearest[(int) (goal % nearest.length)] = SOLVED;
      }
    }
    for (int i = 0; i < nearest.length; i++) {
      requireOneMoreThan(nearest[i], table, block * nearest.length + i);
    }
  }

  private static void requireOneMoreThan(int nearest, DistanceTable table, int state) {
    // A successor at 254 would give this state 255, which means unsolvable.
    if (nearest == DistanceTable.NONE - 1
        || table.entry(state) != Math.min(nearest + 1, DistanceTable.NONE)) {
      throw Distances.refuted("The BFS distances failed their check at state " + state);
    }
  }
}
