package clocksaudit.audit;

import clocksaudit.puzzle.Answer;
import clocksaudit.puzzle.Kind;
import org.jspecify.annotations.Nullable;

/**
 * An answer that the referee has judged.
 *
 * @param kind what is wrong with it, or null if it is right
 */
public record Verdict(Answer answer, @Nullable Kind kind) {
  public boolean isWrong() {
    return kind != null;
  }

  /** Puts words before the answer's detail. */
  Verdict noting(String note) {
    answer.setDetail(answer.detail().isEmpty() ? note : note + "; " + answer.detail());
    return this;
  }
}
