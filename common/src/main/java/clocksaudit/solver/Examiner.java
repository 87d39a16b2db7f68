package clocksaudit.solver;

import clocksaudit.puzzle.Answer;
import java.io.IOException;

/** Takes a session's answers. */
public interface Examiner {
  /** Judges the answer and counts it. */
  void handIn(int state, Answer answer) throws IOException;

  /** Whether the answer would pass. Counts nothing. */
  boolean accepts(int state, Answer answer);

  /** How many more mismatches it takes to stop the slice. */
  long mismatchesToStop();

  /** Tells how many of the current states are answered, for the progress bar alone. */
  void answered(int states);
}
