package clocksaudit.order;

import clocksaudit.problem.Problem;
import clocksaudit.problem.Rules;
import clocksaudit.puzzle.GraphPuzzle;
import clocksaudit.puzzle.PiecePuzzle;
import clocksaudit.puzzle.SolvableBoards;
import clocksaudit.puzzle.graph.Graph;
import clocksaudit.referee.Distances;
import clocksaudit.referee.GraphNumbering;
import clocksaudit.referee.Numbering;
import clocksaudit.referee.PieceNumbering;
import clocksaudit.referee.algebra.DialNumbering;
import clocksaudit.solver.BuiltIn;
import clocksaudit.text.BadInputException;
import clocksaudit.text.Text;
import java.io.Serializable;
import java.util.Arrays;
import java.util.stream.LongStream;

/** The states of a problem: how many there are, which are asked, and how the moves connect them. */
public final class StateSpace implements Serializable {
  private final Problem problem;
  private final Numbering numbering;
  private final NearStates near;

  /** This diagonalises a matrix, so make one for a problem and pass it on. */
  public StateSpace(Problem problem) {
    this.problem = problem;
    if (problem.puzzle() instanceof GraphPuzzle puzzle) {
      numbering = new GraphNumbering(puzzle.graph().statesWithin(Graph.MAX_DISTANCE));
      near = new NearStates.ByNumber(puzzle.graph());
    } else {
      numbering =
          problem.puzzle() instanceof PiecePuzzle pieces
              ? new PieceNumbering(pieces, SolvableBoards.of(pieces))
              : new DialNumbering(problem);
      near = new NearStates.ByUndoing(problem);
    }
  }

  NearStates near() {
    return near;
  }

  /** How many states need exactly one move. */
  public long oneMoveStates() {
    return problem.rules().longest() == 0 ? 0 : near.withinOneMove() - problem.goalCount();
  }

  /** The solved states, if the problem skips them. */
  long[] skippedGoals() {
    return problem.rules().skipsSolved() ? problem.goals() : new long[0];
  }

  public Problem problem() {
    return problem;
  }

  public Numbering numbering() {
    return numbering;
  }

  /** How many states the problem has: all that it does not skip. */
  public long total() {
    Rules rules = problem.rules();
    return (rules.skipsUnsolvable() ? numbering.solvable() : problem.puzzle().states())
        - skippedGoals().length;
  }

  public boolean isAsked(long state) {
    Rules rules = problem.rules();
    return !(rules.skipsUnsolvable() && !isSolvable(state))
        && !(rules.skipsSolved() && Arrays.binarySearch(problem.goals(), state) >= 0);
  }

  private boolean isSolvable(long state) {
    return numbering.number(state) < numbering.solvable();
  }

  /**
   * How many {@link SpecialStates#edges edge states} there are, which is known before any distance
   * is.
   */
  public int edgeCount() {
    boolean hasFarther = numbering.solvable() > near.withinOneMove();
    return (int) nearEdges().count() + (hasFarther ? 1 : 0);
  }

  /** The solved states, those one move away, and one that is unsolvable. */
  LongStream nearEdges() {
    LongStream unsolvable =
        problem.puzzle().simpleStates().filter(state -> !isSolvable(state)).min().stream();
    return LongStream.concat(near.edges(), unsolvable).filter(this::isAsked);
  }

  /**
   * The order of the states rests on the numbering, and the rule on ties on the count, so the two
   * must agree.
   */
  public void checkCountOf(Distances distances) {
    if (distances.solvableStates() != numbering().solvable()) {
      throw Distances.refuted("Two counts of the solvable states differ");
    }
  }

  /**
   * Refuses an audit that has no state to judge, or too many.
   *
   * @param requiredStates how many states it must judge, if the problem has that many
   * @param remedy the sentence that tells the user how to ask for fewer
   */
  public void checkAuditSize(long requiredStates, String remedy) {
    long states = Math.min(requiredStates, total());
    if (total() == 0) {
      throw new BadInputException("The problem skips every state that its puzzle has.");
    } else if (states > 1L << BuiltIn.MAX_WORK_BITS) {
      throw new BadInputException(
          "%s are too many to judge: the limit is 2^%s. %s"
              .formatted(Text.count(states, "state"), BuiltIn.MAX_WORK_BITS, remedy));
    }
  }
}
