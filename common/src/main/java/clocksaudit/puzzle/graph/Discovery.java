package clocksaudit.puzzle.graph;

/**
 * Finds every board that the starts can reach, and each one's successors, in the order of finding.
 */
final class Discovery {
  private static final int CHUNK = BoardSet.CHUNK;

  private final MoveRules rules;
  private final BoardPacking packing;
  private final GraphLimits limits;
  private final BoardSet boards;
  private final int moves;
  private final int[][] successors = new int[Graph.MAX_STATES / CHUNK + 1][];

  Discovery(MoveRules rules, BoardPacking packing, GraphLimits limits) {
    this.rules = rules;
    this.packing = packing;
    this.limits = limits;
    boards = new BoardSet(packing);
    moves = rules.moveCount();
  }

  /** Calls the argument now and then. */
  void run(Runnable tick) {
    long[] start = new long[packing.words];
    rules.forEachStart(
        board -> {
          packing.pack(board, start, 0);
          add(start, 0);
        });
    for (int from = 0; from < boards.size(); ) {
      tick.run();
      int to = Math.min(boards.size(), (from / CHUNK + 1) * CHUNK);
      if (from % CHUNK == 0) {
        successors[from / CHUNK] = new int[CHUNK * moves];
      }
      // Most results are boards that are known already, and all cores look those up.
      MoveBlock.firstStates(rules, from, to)
          .mapToObj(first -> lookUp(first, Math.min(to, first + MoveBlock.MAX_BOARDS)))
          .toList()
          .forEach(Runnable::run);
      from = to;
    }
  }

  /** Makes the moves on these states. Returns the rest of the work, which is for one thread. */
  private Runnable lookUp(int from, int to) {
    MoveBlock block = new MoveBlock(rules, packing, boards::unpack, from, to);
    int[] known = new int[block.canBeMade.length];
    boards.findAll(block.results, known);
    return () -> record(block, known, from);
  }

  private void record(MoveBlock block, int[] known, int from) {
    int[] chunk = successors[from / CHUNK];
    int at = from % CHUNK * moves;
    for (int i = 0; i < known.length; i++) {
      if (!block.canBeMade[i]) {
        chunk[at + i] = Graph.NO_MOVE;
      } else {
        chunk[at + i] =
            known[i] == BoardSet.ABSENT ? add(block.results, i * packing.words) : known[i];
      }
    }
  }

  private int add(long[] packed, int at) {
    int state = boards.add(packed, at);
    limits.check(boards.size());
    return state;
  }

  BoardSet boards() {
    return boards;
  }

  /** The successors, in chunks of {@link BoardSet#CHUNK} states. */
  int[][] successors() {
    return successors;
  }
}
