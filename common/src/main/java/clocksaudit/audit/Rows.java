package clocksaudit.audit;

import clocksaudit.puzzle.Answer;
import java.io.IOException;

/** Where a slice's rows go as they are made, so that none is held in memory. */
public interface Rows {
  void mismatch(Failure failure, Answer answer) throws IOException;

  /** Called for every state, right or wrong. */
  void answer(long state, Answer answer) throws IOException;
}
