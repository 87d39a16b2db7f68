package clocksaudit.puzzle.graph;

import java.util.stream.IntStream;

/**
 * The results of every move on a few boards in a row. Result i is of board i / moves, and move i %
 * moves.
 */
final class MoveBlock {
  /** The results of this many boards stay in the processor's cache. */
  static final int MAX_BOARDS = 128;

  final long[] results;
  final boolean[] canBeMade;

  /** Gives a state's board. */
  interface Boards {
    void unpack(int state, int[] board);
  }

  MoveBlock(MoveRules rules, BoardPacking packing, Boards boards, int from, int to) {
    int moves = rules.moveCount();
    canBeMade = new boolean[(to - from) * moves];
    results = new long[canBeMade.length * packing.words];
    int[] board = new int[packing.cells];
    int[] result = new int[packing.cells];
    for (int state = from, i = 0; state < to; state++) {
      boards.unpack(state, board);
      for (int move = 0; move < moves; move++, i++) {
        canBeMade[i] = rules.move(board, move, result);
        if (canBeMade[i]) {
          packing.pack(result, results, i * packing.words);
        }
      }
    }
  }

  /**
   * The first state of each block in a range, as a stream that is parallel if the rules allow it.
   */
  static IntStream firstStates(MoveRules rules, int from, int to) {
    IntStream firstStates =
        IntStream.range(0, (to - from + MAX_BOARDS - 1) / MAX_BOARDS)
            .map(block -> from + block * MAX_BOARDS);
    return rules.isThreadSafe() ? firstStates.parallel() : firstStates;
  }
}
