package clocksaudit.slice;

import clocksaudit.puzzle.Answer;
import clocksaudit.tally.Mismatch;
import java.io.IOException;

/** Where a slice's rows go as they are made, so that none is held in memory. */
public interface Rows {
  void mismatch(Mismatch mismatch) throws IOException;

  /** Called for every state, right or wrong. */
  void answer(int state, Answer answer) throws IOException;
}
