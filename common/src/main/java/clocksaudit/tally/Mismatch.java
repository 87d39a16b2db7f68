package clocksaudit.tally;

import static java.util.Objects.requireNonNullElse;

import clocksaudit.problem.format.Format;
import clocksaudit.puzzle.Answer;
import clocksaudit.puzzle.MismatchKind;
import clocksaudit.referee.Distances;
import clocksaudit.referee.Referee;
import clocksaudit.text.Text;
import java.io.Serializable;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A state that the solver failed, as a row of the report. Answers are in the problem's format.
 *
 * @param dials the state, in faces
 * @param bfsDistance the length of the right answer, or null if that is "impossible"
 * @param actual what the solver said, or null if it said nothing
 * @param cause the reason for a crash or a malformed answer in a few words, if it is known
 */
public record Mismatch(
    long state,
    String dials,
    MismatchKind kind,
    @Nullable Integer bfsDistance,
    String expected,
    @Nullable String actual,
    String detail,
    @Nullable String cause)
    implements Serializable {
  public static final int MAX_TEXT_LENGTH = 1000;

  public static Mismatch of(Referee referee, long state, MismatchKind kind, Answer answer) {
    Format format = referee.problem().format();
    String actual = answer.fault() == null ? format.output(1, answer).strip() : answer.printed();
    int distance = referee.distance(state);
    return new Mismatch(
        state,
        referee.line(state),
        kind,
        distance == Distances.UNSOLVABLE ? null : distance,
        format.output(1, referee.rightAnswer(state)).strip(),
        actual == null ? null : Text.head(actual, MAX_TEXT_LENGTH),
        Text.head(answer.detail(), MAX_TEXT_LENGTH),
        answer.cause());
  }

  public Mismatch withDetail(String other) {
    return new Mismatch(
        state,
        dials,
        kind,
        bfsDistance,
        expected,
        actual,
        Text.head(other, MAX_TEXT_LENGTH),
        cause);
  }

  /** What the solver said, unless it said nothing or the text may have been cut. */
  public Optional<String> wholeOutput() {
    return Optional.ofNullable(actual).filter(output -> output.length() < MAX_TEXT_LENGTH - 1);
  }

  /** Whether both are of one kind, and both or neither of their boards are solvable. */
  public boolean isLike(Mismatch other) {
    return kind == other.kind && (bfsDistance == null) == (other.bfsDistance == null);
  }

  public int distance() {
    return requireNonNullElse(bfsDistance, Distances.UNSOLVABLE);
  }
}
