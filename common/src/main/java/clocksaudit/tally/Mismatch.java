package clocksaudit.tally;

import clocksaudit.message.Text;
import clocksaudit.puzzle.Answer;
import clocksaudit.puzzle.Kind;
import clocksaudit.puzzle.Notation;
import clocksaudit.puzzle.Puzzle;
import clocksaudit.referee.Referee;
import java.io.Serializable;
import java.util.Comparator;
import org.jspecify.annotations.Nullable;

/**
 * A state that the solver failed.
 *
 * @param dials the state, in faces
 * @param distance its BFS distance, which may be {@link Distances#UNSOLVABLE}
 * @param actual what the solver said, or null if it said nothing
 */
public record Mismatch(
    int state,
    String dials,
    Kind kind,
    int distance,
    String expected,
    @Nullable String actual,
    String detail)
    implements Serializable {
  public static final int MAX_TEXT_LENGTH = 1000;

  /** Shortest right answer first, and unsolvable states last. */
  static final Comparator<Mismatch> SIMPLEST_FIRST =
      Comparator.comparingInt(Mismatch::distance).thenComparingInt(Mismatch::state);

  public static Mismatch of(Puzzle puzzle, Referee referee, int state, Kind kind, Answer answer) {
    String actual = answer.fault() == null ? answer.text() : answer.printed();
    return new Mismatch(
        state,
        Notation.FACES.line(puzzle, state),
        kind,
        referee.distance(state),
        referee.rightAnswer(state).text(),
        actual == null ? null : Text.head(actual, MAX_TEXT_LENGTH),
        Text.head(answer.detail(), MAX_TEXT_LENGTH));
  }

  /** The right answer as a printable line that is never blank. */
  public String shownExpected() {
    return expected.isEmpty() ? "(no moves)" : expected;
  }

  /** The solver's answer as a printable line that is never blank. */
  public String shownActual(int length) {
    if (actual == null) {
      return "(nothing)";
    }
    return actual.isEmpty() ? "(no moves)" : Text.brief(actual, length);
  }
}
