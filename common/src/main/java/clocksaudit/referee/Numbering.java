package clocksaudit.referee;

import java.io.Serializable;

/** Numbers all states with the solvable ones first, without a table or a search. */
public interface Numbering extends Serializable {

  long solvable();

  long state(long number);

  long number(long state);

  /** The sum of the solvable states, modulo 2^64. */
  long sumOfSolvable();
}
