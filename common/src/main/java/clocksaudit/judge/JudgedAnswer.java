package clocksaudit.judge;

import static java.util.Objects.requireNonNull;

import clocksaudit.puzzle.Answer;
import clocksaudit.puzzle.MismatchKind;
import clocksaudit.tally.Recurrence;
import org.jspecify.annotations.Nullable;

/**
 * An answer that the referee has judged.
 *
 * @param kind what is wrong with it, or null if it is right
 */
public record JudgedAnswer(Answer answer, @Nullable MismatchKind kind, Recurrence recurrence) {
  public JudgedAnswer(Answer answer, @Nullable MismatchKind kind) {
    this(answer, kind, Recurrence.UNTRIED);
  }

  public static JudgedAnswer ofFault(MismatchKind kind, @Nullable String printed, String detail) {
    return new JudgedAnswer(Answer.ofFault(kind, printed, detail), kind);
  }

  public boolean isWrong() {
    return kind != null;
  }

  JudgedAnswer with(Recurrence other) {
    return new JudgedAnswer(answer, kind, other);
  }

  /** For the fault of a run of many states, whose output belongs to the other states too. */
  JudgedAnswer withoutOutput() {
    return ofFault(requireNonNull(kind), null, answer.detail()).causedBy(answer.cause());
  }

  JudgedAnswer causedBy(@Nullable String cause) {
    answer.setCause(cause);
    return this;
  }
}
