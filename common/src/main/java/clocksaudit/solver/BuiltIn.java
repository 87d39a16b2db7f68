package clocksaudit.solver;

import clocksaudit.problem.Problem;
import clocksaudit.puzzle.Puzzle;
import java.math.BigInteger;
import java.util.Locale;

/** The solvers that come with the tool. All give the same answer for every state. */
public enum BuiltIn {
  ENUMERATION,
  BRUTE_FORCE,
  DEEPENING;

  /** More candidates than 2 to this power would not be tried in any useful time. */
  public static final int MAX_WORK_BITS = 46;

  public Solver solver(Problem problem) {
    Puzzle puzzle = problem.puzzle();
    return this == DEEPENING ? new Deepening(puzzle) : new Enumeration(puzzle, forcing(puzzle));
  }

  /** How many states it can solve within the limit on work. */
  public long mostStates(Problem problem) {
    BigInteger candidates =
        BigInteger.valueOf(problem.puzzle().faceCount()).pow(freeMoves(problem));
    return BigInteger.TWO.pow(MAX_WORK_BITS).divide(candidates).longValueExact();
  }

  /** How many moves it tries every count of. */
  public int freeMoves(Problem problem) {
    return forcing(problem.puzzle()).freeMoves().length;
  }

  /** The work of deepening is counted as that of brute force. */
  private Forcing forcing(Puzzle puzzle) {
    return this == ENUMERATION ? Forcing.byLastMoves(puzzle) : Forcing.none(puzzle);
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
