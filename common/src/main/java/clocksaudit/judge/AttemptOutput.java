package clocksaudit.judge;

import clocksaudit.puzzle.Answer;
import clocksaudit.tally.PlacedMismatch;
import java.io.IOException;

/**
 * Where an attempt at a slice puts its findings as they are made, so that they outlive a task that
 * dies.
 */
public interface AttemptOutput {
  /** Stores nothing. */
  AttemptOutput NONE = new AttemptOutput() {};

  default void mismatch(PlacedMismatch failure, Answer answer) throws IOException {}

  /** Called for every state, right or wrong. */
  default void answer(long state, Answer answer) throws IOException {}

  /** A run has failed, and the search for the state that causes this is about to begin. */
  default void unlocatedMismatch(PlacedMismatch failure, Answer answer) throws IOException {}

  /** The solver cannot pass until this position has been judged, as after a time-out. */
  default void mustBeJudged(long position) throws IOException {}

  /** The provisional results of all attempts must not count. */
  default void withdrawProvisionalResults() throws IOException {}
}
