package clocksaudit.referee;

import clocksaudit.problem.Problem;
import clocksaudit.problem.Rules;
import clocksaudit.problem.format.BoardLine;
import clocksaudit.problem.format.Format;
import clocksaudit.puzzle.Answer;
import clocksaudit.puzzle.MismatchKind;
import clocksaudit.text.Text;
import java.util.Arrays;
import java.util.function.LongToIntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Judges answers against certified distances. It reuses its board, so it serves one thread. */
public final class Referee {
  private final Problem problem;
  private final LongToIntFunction distances;
  private final int moveCount;
  private final int longest;
  private final Rules.Ties ties;
  private final long solvedStates;
  private final long[] otherGoals;
  private final TieRule tieRule;
  private final Board board;

  /** With two faces: the dials that a set of moves flips. */
  private final @Nullable XorLinearMap flips;

  /** The latest right answer. A mismatch needs it more than once. */
  private final Answer right = new Answer();

  private long stateOfRight = -1;
  private @Nullable BoardLine boardLine;

  public Referee(Problem problem, Distances distances) {
    this.problem = problem;
    this.distances = distances.lookup();
    this.moveCount = problem.puzzle().moveCount();
    this.longest = problem.rules().longest();
    this.ties = problem.rules().ties();
    this.solvedStates = problem.puzzle().solvedStates();
    this.otherGoals = problem.rules().anyFace() ? problem.goals() : new long[0];
    this.board = Board.of(problem);
    this.flips =
        problem.puzzle().movesCommute() && problem.puzzle().faceCount() == 2
            ? new XorLinearMap(
                IntStream.range(0, moveCount).mapToLong(problem.dialPuzzle()::key).toArray())
            : null;
    this.tieRule =
        problem.puzzle().movesCommute()
            ? new DialTies(problem, distances, board)
            : new TieRule.Greedy(board, this.distances, moveCount);
  }

  /**
   * What is wrong with a program's whole output for one state, whatever its white space. Null if
   * nothing is.
   */
  public @Nullable MismatchKind judgeOutput(long state, String output) {
    Answer answer = new Answer();
    int end = problem.format().read(output, 0, 1, 1, answer);
    return end == Format.UNREADABLE || !Text.trim(output.substring(end)).isEmpty()
        ? MismatchKind.MALFORMED
        : judge(state, distance(state), answer);
  }

  public Problem problem() {
    return problem;
  }

  /** The length of the right answer. A state too far away for the problem counts as unsolvable. */
  public int distance(long state) {
    int distance = distances.applyAsInt(state);
    return distance > longest ? Distances.UNSOLVABLE : distance;
  }

  /** What is wrong with the answer to a state at this {@link #distance}, or null if it is right. */
  public @Nullable MismatchKind judge(long state, int distance, Answer answer) {
    if (!answer.isMoves()) {
      return judgeWithoutMoves(distance, answer);
    }
    boolean ascending = true;
    boolean allowed = true;
    long end;
    if (flips != null && answer.bits() != 0 && areAllMoves(answer.bits())) {
      end = state ^ flips.apply(answer.bits());
    } else {
      board.set(state);
      for (int i = 0, previous = 0; i < answer.length(); i++) {
        int move = answer.move(i);
        if (move >= moveCount) {
          return MismatchKind.MALFORMED;
        }
        allowed &= board.allows(move);
        board.play(move);
        ascending &= move >= previous;
        previous = move;
      }
      end = board.state();
    }
    if (!allowed || !isGoal(end)) {
      return MismatchKind.WRONG_ANSWER;
    }
    if (answer.length() != distance || distance == Distances.UNSOLVABLE) {
      return judgeOtherLength(state, distance, answer);
    }
    if (answer.count() != distance) {
      return MismatchKind.WRONG_COUNT;
    }
    return ties.acceptsSeveral()
            || ties == Rules.Ties.UNSTATED
            || tieRule.picks(state, answer, ascending)
        ? null
        : MismatchKind.NOT_LOWEST;
  }

  /** Whether an answer that is no mismatch would be one if the problem asked for the lowest. */
  public boolean dependsOnUnstatedTies(long state, Answer answer) {
    return ties == Rules.Ties.UNSTATED
        && answer.isMoves()
        && !tieRule.picks(state, answer, /* ascending= */ false);
  }

  /** For moves that solve the state, but are not as many as the right answer has. */
  private @Nullable MismatchKind judgeOtherLength(long state, int distance, Answer answer) {
    int length = answer.length();
    int fewest = distances.applyAsInt(state);
    if (length < fewest || fewest == Distances.UNSOLVABLE) {
      throw Distances.refuted(
          "An answer solves state %s in fewer moves than the referee thought possible"
              .formatted(state));
    }
    if (ties == Rules.Ties.ANY_LENGTH) {
      return answer.count() == length ? null : MismatchKind.WRONG_COUNT;
    }
    return distance == Distances.UNSOLVABLE ? MismatchKind.WRONG_ANSWER : MismatchKind.NOT_SHORTEST;
  }

  private static @Nullable MismatchKind judgeWithoutMoves(int distance, Answer answer) {
    if (answer.fault() != null) {
      return answer.fault();
    }
    if (answer.isImpossible()) {
      return distance == Distances.UNSOLVABLE ? null : MismatchKind.MISSED_SOLUTION;
    }
    return distance != Distances.UNSOLVABLE && answer.count() == distance
        ? null
        : MismatchKind.WRONG_COUNT;
  }

  /** It shifts twice, because Java ignores a shift by 64. */
  private boolean areAllMoves(long bits) {
    return (bits >>> (moveCount - 1)) >>> 1 == 0;
  }

  private boolean isGoal(long state) {
    return state < solvedStates || Arrays.binarySearch(otherGoals, state) >= 0;
  }

  /**
   * The right answer's moves, from the distances alone. The next call reuses it, so do not change
   * it.
   */
  public Answer rightAnswer(long state) {
    if (state == stateOfRight) {
      return right;
    }
    right.clear();
    int left = distance(state);
    if (left == Distances.UNSOLVABLE) {
      right.setImpossible();
    } else {
      tieRule.addMoves(state, left, right);
    }
    stateOfRight = state;
    return right;
  }

  /** The state's faces on one line, as a report stores them. */
  public String line(long state) {
    if (boardLine == null) {
      boardLine = new BoardLine(problem.puzzle());
    }
    return boardLine.of(state);
  }

  /** The whole right output of a run of these states. */
  public String rightOutput(long[] states) {
    StringBuilder output = new StringBuilder();
    for (int i = 0; i < states.length; i++) {
      output.append(problem.format().testCaseFormat().output(i + 1, rightAnswer(states[i])));
    }
    return output.toString();
  }
}
