package clocksaudit.audit;

import static java.util.Objects.requireNonNull;

import clocksaudit.puzzle.Answer;
import clocksaudit.puzzle.Kind;
import org.jspecify.annotations.Nullable;

/**
 * An answer that the referee has judged.
 *
 * @param kind what is wrong with it, or null if it is right
 */
public record Verdict(Answer answer, @Nullable Kind kind, Recurrence recurrence) {
  public Verdict(Answer answer, @Nullable Kind kind) {
    this(answer, kind, Recurrence.UNTRIED);
  }

  public static Verdict ofFault(Kind kind, @Nullable String printed, String detail) {
    return new Verdict(Answer.ofFault(kind, printed, detail), kind);
  }

  public boolean isWrong() {
    return kind != null;
  }

  Verdict with(Recurrence other) {
    return new Verdict(answer, kind, other);
  }

  /** For the fault of a run of many states, whose output belongs to the other states too. */
  Verdict withoutOutput() {
    return ofFault(requireNonNull(kind), null, answer.detail());
  }
}
