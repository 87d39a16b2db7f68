package clocksaudit.tally;

import java.io.Serializable;

/**
 * Why a slice of a solver's states could not go on, or why the solver has no verdict.
 *
 * @param message for the user
 */
public record Obstacle(Cause cause, String message) implements Serializable {
  /** What the driver must do depends on this. */
  public enum Cause {
    /** The solver's provisional results cannot be trusted, so their states must be judged again. */
    WITHDRAWN,
    /**
     * Time ran out before a time-out or the edge states were settled, so the program cannot pass.
     */
    UNEXPLAINED,
    /** The program's tools are missing, or it cannot start. */
    CANNOT_START,
    /** The verdict depends on a rule that the problem file does not state. */
    UNSTATED_TIES,
    /** A solver in this process has hung, and its thread cannot be stopped. */
    HANGS,
    /** A solver in this process ran out of memory in a heap that other cores use too. */
    SHARED_HEAP_FULL,
    /** A solver in an executor's process has caused that process to end. */
    ENDS_EXECUTOR
  }

  public static final Obstacle HANGS = new Obstacle(Cause.HANGS, "The solver hangs.");

  public static final Obstacle NO_TIME_FOR_EDGE_STATES =
      new Obstacle(
          Cause.UNEXPLAINED,
          "The time budget ran out before even the edge states, such as the solved board, were judged, so there is no verdict. Give a longer one.");

  public static final Obstacle UNEXPLAINED =
      new Obstacle(
          Cause.UNEXPLAINED,
          "A run went too long without an answer, and the tool could not find out why, so there is no verdict. Give a longer --time-budget, have the program flush its output after each answer, or use a machine that is less busy.");

  public static final Obstacle UNSTATED_TIES =
      new Obstacle(
          Cause.UNSTATED_TIES,
          "Its answers are shortest ones, but not all are the lowest, and the problem file does not say if that matters. Under [output], add ties = \"any\" to accept them, or ties = \"lowest\" to fail them.");

  /** The argument says when the solver ran out of memory. */
  public static Obstacle sharedHeapFull(String when) {
    return new Obstacle(
        Cause.SHARED_HEAP_FULL,
        "The solver ran out of memory %s, so there is no verdict: each core has its own copy of the solver, and they share one heap. Raise spark.executor.memory, or give --conf spark.executor.cores=1. In local mode, raise spark.driver.memory, or give --master 'local[1]'."
            .formatted(when));
  }
}
