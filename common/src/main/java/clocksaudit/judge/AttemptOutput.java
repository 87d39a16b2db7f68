package clocksaudit.judge;

import clocksaudit.puzzle.Answer;
import clocksaudit.tally.PlacedMismatch;
import java.io.IOException;

/** Where a slice's findings go as they are made, so that they outlive a task that dies. */
public interface AttemptOutput {
  void mismatch(PlacedMismatch failure, Answer answer) throws IOException;

  /** Called for every state, right or wrong. */
  void answer(long state, Answer answer) throws IOException;

  /** A run has failed, and the search for the state that causes this is about to begin. */
  void unlocatedMismatch(PlacedMismatch failure, Answer answer) throws IOException;

  /** A run has timed out, so the program cannot pass until this position has been judged. */
  void timedOut(long position) throws IOException;

  void hostRetired() throws IOException;
}
