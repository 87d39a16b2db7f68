package clocksaudit.referee;

import clocksaudit.problem.Problem;
import clocksaudit.puzzle.PiecePuzzle;
import clocksaudit.puzzle.SolvableBoards;
import clocksaudit.referee.algebra.DialNumbering;
import java.io.Serializable;

/** Numbers all states with the solvable ones first, without a table or a search. */
public interface Numbering extends Serializable {
  static Numbering of(Problem problem) {
    return problem.puzzle() instanceof PiecePuzzle pieces
        ? new PieceNumbering(pieces, SolvableBoards.of(pieces))
        : new DialNumbering(problem);
  }

  long solvable();

  long state(long number);

  long number(long state);

  /** The sum of the solvable states, modulo 2^64. */
  long sumOfSolvable();
}
