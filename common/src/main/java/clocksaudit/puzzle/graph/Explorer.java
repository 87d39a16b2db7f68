package clocksaudit.puzzle.graph;

import java.util.List;
import java.util.stream.IntStream;

/**
 * Turns a puzzle's rules into a {@link Graph}. It finds the boards, then their distances, numbers
 * them in that order, and last makes every move again to check the tables.
 */
public final class Explorer {
  private static final int CHUNK = BoardSet.CHUNK;
  private static final int STATES_BETWEEN_TICKS = 1 << 16;

  private final MoveRules rules;
  private final BoardPacking packing;
  private final int moves;
  private final Runnable tick;

  Explorer(MoveRules rules, Runnable tick) {
    this.rules = rules;
    this.tick = tick;
    packing = new BoardPacking(rules.cells(), rules.codeLimit());
    moves = rules.moveCount();
  }

  /**
   * Calls the second argument now and then, which may throw to stop it.
   *
   * @throws BadInputException if the puzzle is past a limit, or has no solved board
   */
  public static Graph explore(MoveRules rules, Runnable tick) {
    return new Explorer(rules, tick).explore(Runtime.getRuntime().maxMemory());
  }

  Graph explore(long heapBytes) {
    GraphLimits limits = new GraphLimits(packing, moves, heapBytes);
    try {
      Graph graph = renumberSuccessors(numberBoards(limits));
      check(graph);
      return graph;
    } catch (OutOfMemoryError e) {
      throw limits.heapTooSmall();
    }
  }

  /** The boards in their final order, and the successors as they were found. */
  @SuppressWarnings("ArrayRecordComponent") // It is never compared.
  private record Numbered(
      long[] boards, int[] levelEnds, int[] sortedStateOf, int[][] successors) {}

  /** The boards as they were found are garbage once this returns, which makes room for the rest. */
  private Numbered numberBoards(GraphLimits limits) {
    Discovery found = new Discovery(rules, packing, limits);
    found.run(tick);
    BoardSet boards = found.boards();
    byte[] distances = Sweeps.distances(rules, boards, found.successors(), tick);
    int[] newCodes = rules.sortCodes();
    MoveBlock.Boards recoded =
        (state, board) -> {
          boards.unpack(state, board);
          for (int cell = 0; cell < board.length; cell++) {
            board[cell] = newCodes[board[cell]];
          }
        };
    StateSort sorted = new StateSort(recoded, packing, distances);
    int[] sortedStateOf = new int[distances.length];
    for (int place = 0; place < sortedStateOf.length; place++) {
      sortedStateOf[sorted.stateAt(place)] = place;
    }
    long[] packed = new long[sortedStateOf.length * packing.words];
    forEachChunk(
        sortedStateOf.length,
        (from, to) -> {
          int[] board = new int[packing.cells];
          for (int state = from; state < to; state++) {
            recoded.unpack(state, board);
            packing.pack(board, packed, sortedStateOf[state] * packing.words);
          }
        });
    return new Numbered(packed, sorted.levelEnds(), sortedStateOf, found.successors());
  }

  private Graph renumberSuccessors(Numbered numbered) {
    int[] sortedStateOf = numbered.sortedStateOf;
    int[] successors = new int[sortedStateOf.length * moves];
    forEachChunk(
        sortedStateOf.length,
        (from, to) -> {
          int[] chunk = numbered.successors[from / CHUNK];
          for (int i = 0; i < (to - from) * moves; i++) {
            chunk[i] = chunk[i] == Graph.NO_MOVE ? Graph.NO_MOVE : sortedStateOf[chunk[i]];
          }
          for (int state = from; state < to; state++) {
            System.arraycopy(
                chunk, (state - from) * moves, successors, sortedStateOf[state] * moves, moves);
          }
        });
    return new Graph(
        packing,
        List.copyOf(rules.numbers()),
        moves,
        numbered.boards,
        successors,
        numbered.levelEnds);
  }

  private interface RangeAction {
    void run(int from, int to);
  }

  private static void forEachChunk(int states, RangeAction action) {
    IntStream.range(0, (states + CHUNK - 1) / CHUNK)
        .parallel()
        .forEach(chunk -> action.run(chunk * CHUNK, Math.min(states, (chunk + 1) * CHUNK)));
  }

  /**
   * Makes every move again on every board, and compares the result with the tables. That catches an
   * error in the hashing or the numbering, and rules that do not always give the same result.
   */
  void check(Graph graph) {
    for (int from = 0; from < graph.states(); from += STATES_BETWEEN_TICKS) {
      tick.run();
      int to = Math.min(graph.states(), from + STATES_BETWEEN_TICKS);
      MoveBlock.firstStates(rules, from, to)
          .forEach(first -> check(graph, first, Math.min(to, first + MoveBlock.MAX_BOARDS)));
    }
  }

  private void check(Graph graph, int from, int to) {
    MoveBlock block = new MoveBlock(rules, packing, graph::unpack, from, to);
    long[] differences = graph.differences(block, from);
    int[] board = new int[packing.cells];
    for (int state = from, i = 0; state < to; state++) {
      for (int move = 0; move < moves; move++, i++) {
        int successor = graph.successor(state, move);
        boolean agrees =
            successor == Graph.NO_MOVE
                ? !block.canBeMade[i]
                : block.canBeMade[i] && differences[i] == 0;
        if (!agrees) {
          graph.unpack(state, board);
          throw rules.unrepeatable(
              "Move %s gave two different results on the board %s"
                  .formatted(move + 1, rules.show(board)));
        }
      }
    }
    for (int state = from; state < to; state++) {
      graph.unpack(state, board);
      if (rules.isSolved(board) != (state < graph.statesWithin(0))) {
        throw rules.unrepeatable(
            "The board %s was called both solved and unsolved".formatted(rules.show(board)));
      }
    }
  }
}
