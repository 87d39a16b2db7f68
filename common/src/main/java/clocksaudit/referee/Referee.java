package clocksaudit.referee;

import clocksaudit.puzzle.Answer;
import clocksaudit.puzzle.Kind;
import clocksaudit.puzzle.Puzzle;
import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/** Judges answers against certified distances. It reuses its board, so it serves one thread. */
public final class Referee {
  private final Distances distances;
  private final int moveCount;
  private final boolean anyShortest;
  private final boolean hasTies;
  private final Board board;
  private final Answer lowest = new Answer();

  public Referee(Puzzle puzzle, Distances distances, boolean anyShortest) {
    this.distances = distances;
    this.moveCount = puzzle.moveCount();
    this.anyShortest = anyShortest;
    this.board = Board.of(puzzle);
    // With as many solvable states as there are ways to count the moves, each has just one way.
    BigInteger countVectors = BigInteger.valueOf(puzzle.faceCount()).pow(moveCount);
    hasTies = !countVectors.equals(BigInteger.valueOf(distances.solvableStates()));
  }

  public int distance(int state) {
    return distances.of(state);
  }

  /** What is wrong with the answer, or null if it is right. */
  public @Nullable Kind judge(int state, Answer answer) {
    if (answer.fault() != null) {
      return answer.fault();
    }
    if (answer.isImpossible()) {
      return distance(state) == Distances.UNSOLVABLE ? null : Kind.MISSED_SOLUTION;
    }
    board.set(state);
    boolean ascending = true;
    for (int i = 0, previous = 0; i < answer.length(); i++) {
      int move = answer.move(i);
      if (move >= moveCount) {
        return Kind.MALFORMED;
      }
      board.play(move);
      ascending &= move >= previous;
      previous = move;
    }
    if (!board.isSolved()) {
      return Kind.WRONG_ANSWER;
    }
    if (answer.length() != distance(state)) {
      return Kind.NOT_SHORTEST;
    }
    if (anyShortest) {
      return null;
    }
    return ascending && (!hasTies || skipsNoLowerMove(state, answer)) ? null : Kind.NOT_LOWEST;
  }

  /**
   * Whether an ascending shortest answer is the lowest. Moves commute, so a move that leads no
   * closer now leads no closer further along the way, and each needs one look.
   */
  private boolean skipsNoLowerMove(int state, Answer answer) {
    board.set(state);
    int lower = 0;
    for (int i = 0; i < answer.length(); i++) {
      for (; lower < answer.move(i); lower++) {
        if (distance(board.after(lower)) < answer.length() - i) {
          return false;
        }
      }
      board.play(answer.move(i));
    }
    return true;
  }

  /** The right answer, from the distances alone. The next call reuses it. */
  public Answer rightAnswer(int state) {
    lowest.clear();
    int left = distance(state);
    if (left == Distances.UNSOLVABLE) {
      lowest.setImpossible();
      return lowest;
    }
    board.set(state);
    for (int move = 0; move < moveCount; move++) {
      for (; distance(board.after(move)) < left; left--) {
        board.play(move);
        lowest.add(move, 1);
      }
    }
    return lowest;
  }
}
