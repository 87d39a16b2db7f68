package clocksaudit.solver;

import clocksaudit.puzzle.Answer;
import clocksaudit.puzzle.PiecePuzzle;
import clocksaudit.puzzle.SolvableBoards;
import org.jspecify.annotations.Nullable;

/**
 * Iterative deepening with a lower bound (IDA*). It tries moves in their order, so it finds the
 * lowest shortest answer.
 */
final class PieceDeepening implements Solver {
  /** The tables take a moment to make, and each slice makes a new solver. */
  private static @Nullable PatternDatabases latest;

  private final PiecePuzzle puzzle;
  private final PatternDatabases tables;
  private final SolvableBoards solvable;
  private final boolean fromSolved;
  private final int[] steps;
  private final int[] path = new int[PiecePuzzle.MAX_DISTANCE + 1];

  PieceDeepening(PiecePuzzle puzzle, boolean fromSolved) {
    this.puzzle = puzzle;
    this.fromSolved = fromSolved;
    tables = tablesOf(puzzle);
    solvable = SolvableBoards.of(puzzle);
    steps = new int[puzzle.cells()];
  }

  private static synchronized PatternDatabases tablesOf(PiecePuzzle puzzle) {
    if (latest == null || !latest.puzzle.equals(puzzle)) {
      latest = new PatternDatabases(puzzle);
    }
    return latest;
  }

  @Override
  public void solve(long state, Answer answer) {
    puzzle.steps(state, steps);
    if (solvable.indexOf(steps) < 0) {
      answer.setImpossible();
      return;
    }
    // The moves that lead from the solved board to this one are those that solve its inverse.
    long board = 0;
    for (int cell = 0; cell < steps.length; cell++) {
      board |=
          fromSolved
              ? (long) steps[cell] << (PatternDatabases.BITS * cell)
              : (long) cell << (PatternDatabases.BITS * steps[cell]);
    }
    // Each slide changes both the bound and the distance by one, so the two have the same parity.
    int step = puzzle.slides().isPresent() ? 2 : 1;
    int limit = tables.bound(board);
    while (!search(board, PatternDatabases.NO_BOARD, 0, limit)) {
      limit += step;
    }
    for (int i = 0; i < limit; i++) {
      answer.add(path[i], 1);
    }
  }

  /**
   * Whether exactly {@code limit - depth} more moves solve the board. Only the solved board has a
   * bound of 0.
   */
  private boolean search(long board, long previous, int depth, int limit) {
    if (depth == limit) {
      return true;
    }
    for (int move = 0; move < puzzle.moveCount(); move++) {
      long next = tables.after(board, move);
      path[depth] = move;
      if (next != PatternDatabases.NO_BOARD
          && next != previous
          && next != board
          && depth + 1 + tables.bound(next) <= limit
          && search(next, board, depth + 1, limit)) {
        return true;
      }
    }
    return false;
  }
}
