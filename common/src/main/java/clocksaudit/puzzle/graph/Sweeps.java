package clocksaudit.puzzle.graph;

import clocksaudit.text.BadInputException;
import clocksaudit.text.Text;
import java.util.stream.IntStream;

/**
 * Finds the distances by sweeps over the successors. In each, a state gets the next distance if a
 * move takes it to a state at the last one, so the moves need not be reversible.
 */
final class Sweeps {
  private static final byte NONE = (byte) Graph.UNSOLVABLE;

  private Sweeps() {}

  static byte[] distances(MoveRules rules, BoardSet boards, int[][] successors, Runnable tick) {
    byte[] distances = new byte[boards.size()];
    int[] board = new int[rules.cells()];
    boolean hasSolved = false;
    for (int state = 0; state < distances.length; state++) {
      boards.unpack(state, board);
      distances[state] = rules.isSolved(board) ? 0 : NONE;
      hasSolved |= distances[state] == 0;
    }
    boards.unpack(0, board);
    BadInputException.require(
        hasSolved,
        "The puzzle has no solved board: isSolved is false for all %s that can be reached. The first start is %s."
            .formatted(Text.count(distances.length, "board"), rules.show(board)));
    int chunks = (distances.length + BoardSet.CHUNK - 1) / BoardSet.CHUNK;
    for (int distance = 1; ; distance++) {
      tick.run();
      int next = distance;
      int reached =
          IntStream.range(0, chunks)
              .parallel()
              .map(chunk -> sweep(distances, chunk, successors[chunk], rules.moveCount(), next))
              .max()
              .orElseThrow();
      if (reached < 0) {
        return distances;
      } else if (distance > Graph.MAX_DISTANCE) {
        boards.unpack(reached, board);
        throw new BadInputException(
            "The board %s needs more than %s moves, which is the limit."
                .formatted(rules.show(board), Graph.MAX_DISTANCE));
      }
    }
  }

  /**
   * Returns a state that it has given this distance, or -1. Other threads write only this distance,
   * and it looks only for the one before, so their order does not matter.
   */
  private static int sweep(byte[] distances, int chunk, int[] successors, int moves, int distance) {
    int first = chunk * BoardSet.CHUNK;
    byte last = (byte) (distance - 1);
    int reached = -1;
    for (int state = first; state < Math.min(distances.length, first + BoardSet.CHUNK); state++) {
      if (distances[state] == NONE) {
        for (int i = (state - first) * moves, end = i + moves; i < end; i++) {
          if (successors[i] != Graph.NO_MOVE && distances[successors[i]] == last) {
            distances[state] = (byte) distance;
            reached = state;
            break;
          }
        }
      }
    }
    return reached;
  }
}
