package clocksaudit.report.view;

import static java.util.Objects.requireNonNullElse;

import clocksaudit.analysis.WrongMove;
import clocksaudit.puzzle.MismatchKind;
import clocksaudit.report.Summary;
import clocksaudit.report.TestCaseRow;
import clocksaudit.tally.Mismatch;
import clocksaudit.text.Text;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A failure on the page: its board, its input and both answers.
 *
 * @param input empty if it is too long for a page
 * @param detail empty if the card before has the same
 */
public record FailureCard(
    long state,
    MismatchKind kind,
    String meaning,
    BoardDrawing board,
    String input,
    String inputNote,
    String expected,
    String actual,
    @Nullable Replay replay,
    String detail,
    boolean sameDetail) {
  private static final int MAX_INPUT_LENGTH = 1000;

  /** The move is empty if no one move is wrong. */
  record Replay(String sentence, BoardDrawing board, String movesBefore, String move) {}

  /** The filter is applied to all that the program printed. */
  public static FailureCard of(
      Summary summary, TestCaseRow row, String detailBefore, UnaryOperator<String> filter) {
    Mismatch mismatch = row.test().mismatch();
    String input = row.test().input();
    int cases = row.test().stateNumbers().length;
    boolean same = !mismatch.detail().isEmpty() && mismatch.detail().equals(detailBefore);
    WrongMove move = row.wrongMove();
    return new FailureCard(
        mismatch.state(),
        mismatch.kind(),
        SummaryText.meaning(mismatch.kind()),
        BoardDrawing.of(summary, BoardView.of(summary, mismatch), null),
        input.length() > MAX_INPUT_LENGTH ? "" : block(Text.lines(input)),
        cases == 1
            ? ""
            : "It has %s. The answers below are those for the board above."
                .formatted(Text.count(cases, "case")),
        block(SummaryText.answer(mismatch.expected())),
        filter.apply(block(SummaryText.itsAnswer(mismatch, Mismatch.MAX_TEXT_LENGTH))),
        move == null
            ? null
            : new Replay(
                Text.printable(move.sentence()),
                BoardDrawing.of(summary, BoardView.of(summary, move), move.direction()),
                Text.printable(requireNonNullElse(move.movesBefore(), "")),
                Text.printable(requireNonNullElse(move.move(), ""))),
        same ? "" : block(Text.lines(filter.apply(mismatch.detail()))),
        same);
  }

  private static String block(List<String> lines) {
    return String.join("\n", lines);
  }
}
