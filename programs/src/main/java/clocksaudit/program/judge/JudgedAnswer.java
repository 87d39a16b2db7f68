package clocksaudit.program.judge;

import static java.util.Objects.requireNonNull;

import clocksaudit.program.launch.RunResult;
import clocksaudit.puzzle.Answer;
import clocksaudit.puzzle.MismatchKind;
import clocksaudit.tally.Recurrence;
import clocksaudit.text.Text;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An answer that the referee has judged.
 *
 * @param kind what is wrong with it, or null if it is right
 */
public record JudgedAnswer(Answer answer, @Nullable MismatchKind kind, Recurrence recurrence) {
  /**
   * The fault of a whole run. The cause is its reason in a few words, if the kind does not say all.
   */
  static JudgedAnswer ofFault(
      MismatchKind kind, String why, @Nullable String cause, RunResult run) {
    String printed = run.output().isEmpty() ? null : Text.trim(run.output());
    Answer answer =
        Answer.ofFault(kind, printed, run.messages().isEmpty() ? why : why + "; " + run.messages());
    answer.setCause(cause);
    return new JudgedAnswer(answer, kind, Recurrence.UNTRIED);
  }

  /** For a state that has a line too few or too many, as the argument says. */
  static JudgedAnswer shiftingTheRest(String what) {
    Answer answer =
        Answer.ofFault(MismatchKind.MALFORMED, null, what + ", which shifts the answers after it");
    return new JudgedAnswer(answer, MismatchKind.MALFORMED, Recurrence.NEEDS_LATER_STATES);
  }

  public boolean isWrong() {
    return kind != null;
  }

  JudgedAnswer with(Recurrence other) {
    return new JudgedAnswer(answer, kind, other);
  }

  /** For the fault of a run of many states, whose output belongs to the other states too. */
  JudgedAnswer withoutOutput() {
    Answer bare = Answer.ofFault(requireNonNull(kind), null, answer.detail());
    bare.setCause(answer.cause());
    return new JudgedAnswer(bare, kind, recurrence);
  }

  /** The first {@code count} of the other answers, followed by this one. */
  List<JudgedAnswer> appendedTo(List<JudgedAnswer> others, int count) {
    return Stream.concat(others.stream().limit(count), Stream.of(this)).toList();
  }
}
