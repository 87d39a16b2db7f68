package clocksaudit.referee.bfs;

import clocksaudit.problem.Problem;
import clocksaudit.puzzle.PiecePuzzle;
import clocksaudit.puzzle.Puzzle;
import clocksaudit.referee.Board;
import clocksaudit.referee.PieceBoard;
import clocksaudit.text.BadInputException;
import java.util.Arrays;
import java.util.function.LongConsumer;
import java.util.stream.IntStream;

/**
 * Distances for a puzzle of pieces. The search goes outwards from the goal with the moves undone,
 * and the certificate checks it with the moves as written, so it would catch a mix-up of the two.
 */
final class PieceBfs {
  private static final int STATES_PER_BLOCK = 1 << 14;
  private static final byte NONE = (byte) DistanceTable.NONE;

  private PieceBfs() {}

  static int blocks(Puzzle puzzle) {
    return (int) ((puzzle.states() + STATES_PER_BLOCK - 1) / STATES_PER_BLOCK);
  }

  private static int end(Puzzle puzzle, int block) {
    return (int) Math.min(puzzle.states(), (long) STATES_PER_BLOCK * block);
  }

  /** Threads may race to mark a state, but they all write the same distance. */
  static DistanceTable search(Problem problem, LongConsumer progress) {
    Puzzle puzzle = problem.puzzle();
    byte[] table = new byte[(int) puzzle.states()];
    Arrays.fill(table, 1, table.length, NONE);
    ThreadLocal<Board> boards = ThreadLocal.withInitial(() -> Board.of(problem));
    long total = 0;
    for (int distance = 0; distance <= PiecePuzzle.MAX_DISTANCE + 1; distance++) {
      byte level = (byte) distance;
      long found =
          IntStream.range(0, blocks(puzzle))
              .parallel()
              .mapToLong(block -> expand(puzzle, (PieceBoard) boards.get(), table, block, level))
              .sum();
      if (found == 0) {
        return new DistanceTable(puzzle, table);
      }
      total += found;
      progress.accept(total);
    }
    throw new BadInputException(
        "Some boards of this puzzle need more than %d moves, which is the limit."
            .formatted(PiecePuzzle.MAX_DISTANCE));
  }

  /**
   * For each state of the block at this distance, marks its unseen predecessors. Returns how many
   * states were at this distance.
   */
  private static int expand(Puzzle puzzle, PieceBoard board, byte[] table, int block, byte level) {
    int moves = puzzle.moveCount();
    int found = 0;
    for (int state = end(puzzle, block), end = end(puzzle, block + 1); state < end; state++) {
      if (table[state] == level) {
        found++;
        board.set(state);
        for (int move = 0; move < moves; move++) {
          int before = (int) board.predecessor(move);
          if (table[before] == NONE) {
            table[before] = (byte) (level + 1);
          }
        }
      }
    }
    return found;
  }

  /** The same proof as {@link Certificate}, a state at a time. */
  static void check(Problem problem, DistanceTable table, int fromBlock, int toBlock) {
    Board board = Board.of(problem);
    int moves = problem.puzzle().moveCount();
    for (int state = end(problem.puzzle(), fromBlock), end = end(problem.puzzle(), toBlock);
        state < end;
        state++) {
      board.set(state);
      int nearest = state == 0 ? -1 : DistanceTable.NONE;
      for (int move = 0; move < moves; move++) {
        if (board.allows(move)) {
          nearest = Math.min(nearest, table.entry((int) board.after(move)));
        }
      }
      Certificate.checkState(table, state, nearest);
    }
  }
}
