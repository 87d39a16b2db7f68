package clocksaudit.referee;

import clocksaudit.problem.Problem;
import clocksaudit.problem.Rules;
import clocksaudit.problem.format.Format;
import clocksaudit.puzzle.Answer;
import clocksaudit.puzzle.MismatchKind;
import clocksaudit.text.Text;
import java.math.BigInteger;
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
  private final long[] goals;
  private final boolean hasTies;
  private final Board board;

  /** With two faces: the dials that a set of moves flips. */
  private final @Nullable BitMap flips;

  private final Answer right = new Answer();

  public Referee(Problem problem, Distances distances) {
    this.problem = problem;
    this.distances = distances.lookup();
    this.moveCount = problem.puzzle().moveCount();
    this.longest = problem.rules().longest();
    this.ties = problem.rules().ties();
    this.goals = problem.goals();
    this.board = Board.of(problem.puzzle());
    this.flips =
        problem.puzzle().faceCount() == 2
            ? new BitMap(IntStream.range(0, moveCount).mapToLong(problem.puzzle()::key).toArray())
            : null;
    // With as many solvable states as there are ways to pick a goal and count the moves, each state
    // has just one way.
    BigInteger ways =
        BigInteger.valueOf(problem.puzzle().faceCount())
            .pow(moveCount)
            .multiply(BigInteger.valueOf(goals.length));
    hasTies = !ways.equals(BigInteger.valueOf(distances.solvableStates()));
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
    long end;
    if (flips != null && answer.bits() != 0 && (answer.bits() >>> (moveCount - 1)) >>> 1 == 0) {
      end = state ^ flips.apply(answer.bits());
    } else {
      board.set(state);
      for (int i = 0, previous = 0; i < answer.length(); i++) {
        int move = answer.move(i);
        if (move >= moveCount) {
          return MismatchKind.MALFORMED;
        }
        board.play(move);
        ascending &= move >= previous;
        previous = move;
      }
      end = board.state();
    }
    if (!isGoal(end)) {
      return MismatchKind.WRONG_ANSWER;
    }
    if (answer.length() != distance || distance == Distances.UNSOLVABLE) {
      return judgeOtherLength(state, distance, answer.length());
    }
    if (answer.count() != distance) {
      return MismatchKind.WRONG_COUNT;
    }
    return ties == Rules.Ties.ANY || (ascending && winsTies(state, answer))
        ? null
        : MismatchKind.NOT_LOWEST;
  }

  /** For moves that solve the state, but are not as many as the right answer has. */
  private MismatchKind judgeOtherLength(long state, int distance, int length) {
    int fewest = distances.applyAsInt(state);
    if (length < fewest || fewest == Distances.UNSOLVABLE) {
      throw Distances.refuted(
          "An answer solves state %d in fewer moves than the referee thought possible"
              .formatted(state));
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

  private boolean isGoal(long state) {
    return state == 0 || Arrays.binarySearch(goals, state) >= 0;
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
   * closer now leads no closer further along the way, and each needs one look.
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

  /** The right answer's moves, from the distances alone. The next call reuses it. */
  public Answer rightAnswer(long state) {
    right.clear();
    int left = distance(state);
    if (left == Distances.UNSOLVABLE) {
      right.setImpossible();
    } else if (ties == Rules.Ties.LOWEST_GRID && hasTies) {
      int[] uses = lowestGrid(state);
      for (int move = 0; move < moveCount; move++) {
        right.add(move, uses[move]);
      }
    } else {
      board.set(state);
      for (int move = 0; move < moveCount; move++) {
        int times = playWhileCloser(move, left);
        right.add(move, times);
        left -= times;
      }
    }
    return right;
  }

  /** The whole right output of a run of these states. */
  public String rightOutput(long[] states) {
    StringBuilder output = new StringBuilder();
    for (int i = 0; i < states.length; i++) {
      output.append(problem.format().output(i + 1, rightAnswer(states[i])));
    }
    return output.toString();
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

  /** Looks for a shortest way home by this move and later ones, making each as seldom as it can. */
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
