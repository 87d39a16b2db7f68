package clocksaudit.solver;

import clocksaudit.problem.Problem;
import clocksaudit.problem.Rules;
import clocksaudit.puzzle.DialPuzzle;
import clocksaudit.puzzle.PiecePuzzle;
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

  /**
   * Only deepening can solve a puzzle whose moves do not commute. None solves a graph, since one
   * that read the same table as the referee could not fail.
   */
  public boolean solves(Puzzle puzzle) {
    return puzzle.movesCommute() || (this == DEEPENING && !puzzle.isGraph());
  }

  public Solver solver(Problem problem) {
    Solver solver =
        problem.puzzle() instanceof PiecePuzzle pieces
            ? new PieceDeepening(pieces, problem.rules().goal() == Rules.Goal.INPUT)
            : dialSolver(problem);
    return problem.rules().longest() == Rules.NO_MOVE_LIMIT
        ? solver
        : within(problem.rules().longest(), solver);
  }

  private Solver dialSolver(Problem problem) {
    DistinctMoves moves = new DistinctMoves(problem);
    DialPuzzle puzzle = moves.puzzle();
    boolean lowestGrid = problem.rules().ties() == Rules.Ties.LOWEST_GRID;
    Solver search;
    if (!Packing.fits(puzzle)) {
      search = new DialByDial(puzzle, forcing(puzzle), lowestGrid);
    } else if (this == DEEPENING) {
      search = new Deepening(puzzle, lowestGrid);
    } else {
      Enumeration enumeration = new Enumeration(puzzle, forcing(puzzle), lowestGrid);
      search = this == ENUMERATION ? enumeration.superposed(puzzle) : enumeration;
    }
    Solver solver = moves.renumbering(search);
    return problem.rules().anyFace() ? new NearestGoal(problem, solver) : solver;
  }

  private static Solver within(int longest, Solver solver) {
    return (state, answer) -> {
      solver.solve(state, answer);
      if (answer.length() > longest) {
        answer.setImpossible();
      }
    };
  }

  /** How many states it can solve within the limit on work. */
  public long mostStates(Problem problem) {
    if (!problem.puzzle().movesCommute()) {
      return Long.MAX_VALUE;
    }
    BigInteger candidates =
        BigInteger.valueOf(problem.dialPuzzle().faceCount()).pow(freeMoves(problem));
    return BigInteger.TWO.pow(MAX_WORK_BITS).divide(candidates).longValueExact();
  }

  /**
   * How many unknowns it tries every value of: the counts of some moves, and any choice of goal.
   */
  public int freeMoves(Problem problem) {
    return forcing(new DistinctMoves(problem).puzzle()).freeMoves().length
        + (problem.rules().anyFace() ? 1 : 0);
  }

  /** The work of deepening is counted as that of brute force. */
  private Forcing forcing(DialPuzzle puzzle) {
    return this == ENUMERATION ? Forcing.byLastMoves(puzzle) : Forcing.none(puzzle);
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
