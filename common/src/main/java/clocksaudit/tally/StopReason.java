package clocksaudit.tally;

import java.util.Locale;

/** Why an audit judged fewer states than it planned to. */
public enum StopReason {
  /** Every state one move from solved failed. */
  ONE_MOVE_STATES,
  /** There were as many mismatches as the user asked to stop at. */
  STOP_AFTER,
  /** Too many states each used up a whole limit of time or memory. */
  COSTLY_FAILURES,
  TIME_BUDGET,
  /** A quick check had found a failure, and had gone on for a moment to find more like it. */
  FIRST_FAILURE,
  /** A solver in this process hung, and its thread cannot be stopped. */
  SOLVER_HANGS,
  /** A solver that had failed already ran out of memory in a heap that other cores use too. */
  OUT_OF_MEMORY,
  /** The program had failed already when it could not be judged any further. */
  CANNOT_CONTINUE;

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
