package clocksaudit.referee;

import clocksaudit.problem.Problem;
import clocksaudit.problem.Rules;
import clocksaudit.puzzle.Answer;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.function.LongToIntFunction;

/**
 * When moves commute, an answer is a count for each move, and the right one lists them in ascending
 * order.
 */
final class DialTies implements TieRule {
  private final LongToIntFunction distances;
  private final int moveCount;
  private final Rules.Ties ties;
  private final boolean hasTies;
  private final Board board;

  DialTies(Problem problem, Distances distances, Board board) {
    this.distances = distances.lookup();
    this.moveCount = problem.puzzle().moveCount();
    this.ties = problem.rules().ties();
    this.board = board;
    // With as many solvable states as there are ways to pick a goal and count the moves, each state
    // has just one way.
    BigInteger ways =
        BigInteger.valueOf(problem.puzzle().faceCount())
            .pow(moveCount)
            .multiply(BigInteger.valueOf(problem.goals().length));
    hasTies = !ways.equals(BigInteger.valueOf(distances.solvableStates()));
  }

  @Override
  public boolean picks(long state, Answer answer, boolean ascending) {
    return ascending && winsTies(state, answer);
  }

  @Override
  public void addMoves(long state, int distance, Answer answer) {
    if (ties == Rules.Ties.LOWEST_GRID && hasTies) {
      int[] uses = lowestGrid(state);
      for (int move = 0; move < moveCount; move++) {
        answer.add(move, uses[move]);
      }
      return;
    }
    board.set(state);
    for (int move = 0, left = distance; move < moveCount; move++) {
      int times = playWhileCloser(move, left);
      answer.add(move, times);
      left -= times;
    }
  }

  private boolean winsTies(long state, Answer answer) {
    if (!hasTies) {
      return true;
    }
    return ties == Rules.Ties.LOWEST
        ? skipsNoLowerMove(state, answer)
        : Arrays.equals(answer.uses(moveCount), lowestGrid(state));
  }

  /**
   * Whether an ascending shortest answer is the lowest. Moves commute, so a move that leads no
   * closer now leads no closer further along the way, and each lower move is tested only once.
   */
  private boolean skipsNoLowerMove(long state, Answer answer) {
    board.set(state);
    int lower = 0;
    for (int i = 0; i < answer.length(); i++) {
      for (; lower < answer.move(i); lower++) {
        if (distances.applyAsInt(board.after(lower)) < answer.length() - i) {
          return false;
        }
      }
      board.play(answer.move(i));
    }
    return true;
  }

  private int playWhileCloser(int move, int distance) {
    int times = 0;
    for (; distances.applyAsInt(board.after(move)) < distance - times; times++) {
      board.play(move);
    }
    return times;
  }

  private int[] lowestGrid(long state) {
    int[] uses = new int[moveCount];
    if (!completeGrid(state, 0, uses)) {
      throw Distances.refuted("No moves lead from state " + state + " to a goal");
    }
    return uses;
  }

  /**
   * Looks for a shortest answer that has only this move and later ones, with the smallest counts
   * first.
   */
  private boolean completeGrid(long start, int move, int[] uses) {
    int left = distances.applyAsInt(start);
    if (left == 0) {
      return true;
    }
    // No shortest way makes a move more often than it leads closer, which bounds the search.
    int reach = 0;
    for (int later = move; later < moveCount && reach < left; later++) {
      board.set(start);
      reach += playWhileCloser(later, left);
    }
    if (reach < left) {
      return false;
    }
    for (long state = start; distances.applyAsInt(state) == left - uses[move]; uses[move]++) {
      if (completeGrid(state, move + 1, uses)) {
        return true;
      }
      board.set(state);
      state = board.after(move);
    }
    uses[move] = 0;
    return false;
  }
}
