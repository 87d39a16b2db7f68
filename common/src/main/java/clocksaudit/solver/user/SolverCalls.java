package clocksaudit.solver.user;

import static java.util.stream.Collectors.joining;

import clocksaudit.puzzle.Answer;
import clocksaudit.puzzle.BoardReader;
import clocksaudit.puzzle.MismatchKind;
import clocksaudit.puzzle.Puzzle;
import clocksaudit.text.Text;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One thread's calls of the solver on some states, and their answers. The user's thread writes only
 * here, so a thread that is left behind can do no harm to the audit.
 */
final class SolverCalls implements Runnable {
  private static final int MAX_MOVES = 1 << 20;
  private static final int STACK_FRAMES_SHOWN = 6;
  private static final int STATES_BETWEEN_EXIT_CHECKS = 64;

  private static final Answer IMPOSSIBLE = new Answer();

  static {
    IMPOSSIBLE.setImpossible();
  }

  private final int cells;
  private final int moveCount;
  private final UserFunction solver;
  private final long[] states;
  private final BoardReader boards;

  /** For each state: its count, or a bit for each of its moves if they are strictly ascending. */
  private final long[] numbers;

  /** For each state: any answer that is not just a number. */
  private final @Nullable Answer[] others;

  private final AtomicInteger done = new AtomicInteger();
  private final AtomicBoolean abandoned = new AtomicBoolean();
  private boolean ranOutOfMemory;
  private @Nullable String missingClass;

  SolverCalls(Puzzle puzzle, BoardReader boards, UserFunction solver, long[] states) {
    cells = puzzle.cells();
    moveCount = puzzle.moveCount();
    this.solver = solver;
    this.states = states;
    this.boards = boards;
    numbers = new long[states.length];
    others = new Answer[states.length];
  }

  @Override
  public void run() {
    for (int i = 0; i < states.length && !ranOutOfMemory && isWanted(i); i++) {
      // The solver may change or keep its argument, so each state has a new one.
      int[] board = new int[cells];
      boards.read(states[i], board);
      try {
        if (solver instanceof UserFunction.Moves moves) {
          keepMoves(i, moves.function().apply(board));
        } else {
          keepCount(i, ((UserFunction.Count) solver).function().applyAsInt(board));
        }
      } catch (Throwable thrown) {
        if (thrown instanceof NoClassDefFoundError
            && thrown.getCause() instanceof ClassNotFoundException missing) {
          missingClass = missing.getMessage();
          return;
        }
        ranOutOfMemory = GuardedSolver.isOutOfMemory(thrown);
        others[i] = crash(thrown);
      }
      done.lazySet(i + 1);
    }
  }

  /** A volatile read for each state would wait for the last answer to be published. */
  private boolean isWanted(int index) {
    return !abandoned.getOpaque()
        && (index % STATES_BETWEEN_EXIT_CHECKS != 0 || ExitGuard.exit() == ExitGuard.Exit.NONE);
  }

  private void keepCount(int index, int count) {
    numbers[index] = count;
    if (count < -1) {
      others[index] =
          Answer.ofFault(
              MismatchKind.MALFORMED,
              Integer.toString(count),
              "a count must be 0 or more, or -1 for impossible");
    }
  }

  /** The solver may use its array again, so nothing of it is kept. */
  private void keepMoves(int index, int @Nullable [] moves) {
    if (moves == null) {
      others[index] = IMPOSSIBLE;
      return;
    }
    long bits = 0;
    int previous = 0;
    // The loop has no branch. A move that is no higher than the last, or below 1, sets the sign
    // bit.
    int faults = 0;
    for (int move : moves) {
      faults |= (move - previous - 1) | move;
      bits |= 1L << (move - 1);
      previous = move;
    }
    if (faults < 0 || previous > moveCount) {
      others[index] = inAnyOrder(moves, moveCount);
    } else {
      numbers[index] = bits;
    }
  }

  private static Answer inAnyOrder(int[] moves, int moveCount) {
    if (moves.length > MAX_MOVES) {
      return Answer.ofFault(
          MismatchKind.TOO_MUCH_OUTPUT, null, "it returned " + Text.count(moves.length, "move"));
    }
    Answer answer = new Answer();
    for (int move : moves) {
      if (move < 1 || move > moveCount) {
        return Answer.ofFault(
            MismatchKind.MALFORMED,
            Arrays.toString(moves),
            "moves are numbered from 1 to " + moveCount + ", and it returned " + move);
      }
      answer.add(move - 1, 1);
    }
    return answer;
  }

  private static Answer crash(Throwable thrown) {
    String trace =
        Stream.of(thrown.getStackTrace())
            .takeWhile(frame -> !frame.getClassName().equals(SolverCalls.class.getName()))
            .limit(STACK_FRAMES_SHOWN)
            .map(frame -> "\n    at " + frame)
            .collect(joining());
    Answer answer =
        Answer.ofFault(
            GuardedSolver.isOutOfMemory(thrown) ? MismatchKind.OUT_OF_MEMORY : MismatchKind.CRASHED,
            null,
            thrown + trace);
    answer.setCause(thrown.getClass().getName().replaceFirst(".*\\.", ""));
    return answer;
  }

  /** How many of the states have their answers. */
  int done() {
    return done.get();
  }

  /** Whether the calls ended early for lack of memory. Ask when the thread has finished. */
  boolean ranOutOfMemory() {
    return ranOutOfMemory;
  }

  /**
   * The class for want of which the calls ended early, if any. Ask when the thread has finished.
   */
  @Nullable String missingClass() {
    return missingClass;
  }

  /** Has its thread ask the solver nothing more. */
  void abandon() {
    abandoned.set(true);
  }

  /** Copies the answer for a finished state into an answer that has been cleared. */
  void copy(int index, Answer answer) {
    Answer other = others[index];
    if (other != null) {
      answer.copy(other);
    } else if (solver instanceof UserFunction.Moves) {
      answer.setBits(numbers[index]);
    } else if (numbers[index] == -1) {
      answer.setImpossible();
    } else {
      answer.setCountOnly((int) numbers[index]);
    }
  }
}
