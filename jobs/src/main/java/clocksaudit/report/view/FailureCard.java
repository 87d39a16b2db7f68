package clocksaudit.report.view;

import static java.util.Objects.requireNonNull;

import clocksaudit.puzzle.DialPuzzle;
import clocksaudit.puzzle.MismatchKind;
import clocksaudit.puzzle.Puzzle;
import clocksaudit.report.Summary;
import clocksaudit.report.TestCaseRow;
import clocksaudit.tally.Mismatch;
import clocksaudit.text.Text;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/**
 * A failure on the page: its board, its input and both answers.
 *
 * @param dials whether the board is drawn as dials with hands, and not as cells
 * @param input empty if it is too long for a page
 * @param detail empty if the card before has the same
 */
record FailureCard(
    long state,
    MismatchKind kind,
    String values,
    int width,
    int height,
    boolean dials,
    List<Dial> cells,
    String input,
    String inputNote,
    String expected,
    String actual,
    String detail,
    boolean sameDetail) {
  private static final int CELL = 44;
  private static final int MAX_INPUT_LENGTH = 1000;

  record Dial(int x, int y, int degrees, String face, boolean home) {}

  /** The filter is applied to all that the program printed. */
  static FailureCard of(
      Summary summary, TestCaseRow row, String detailBefore, UnaryOperator<String> filter) {
    Mismatch mismatch = row.test().mismatch();
    BoardView board = BoardView.of(summary, mismatch);
    int[] steps = board.steps().stream().mapToInt(Integer::intValue).toArray();
    List<String> faces = board.symbols();
    int columns = summary.boardColumns();
    Puzzle puzzle = requireNonNull(board.puzzle());
    int faceCount = puzzle.faceCount();
    int[] solved = puzzle.steps(0);
    List<Dial> cells =
        IntStream.range(0, steps.length)
            .mapToObj(
                dial ->
                    new Dial(
                        dial % columns * CELL + CELL / 2,
                        dial / columns * CELL + CELL / 2,
                        360 * steps[dial] / faceCount,
                        faces.get(dial),
                        steps[dial] == solved[dial]))
            .toList();
    String input = row.test().input();
    int cases = row.test().stateNumbers().length;
    boolean plain = summary.subject().problem() == null;
    boolean same = !mismatch.detail().isEmpty() && mismatch.detail().equals(detailBefore);
    return new FailureCard(
        mismatch.state(),
        mismatch.kind(),
        String.join(" ", faces),
        columns * CELL,
        steps.length / columns * CELL,
        puzzle instanceof DialPuzzle && faceCount > 2,
        cells,
        input.length() > MAX_INPUT_LENGTH ? "" : block(Text.lines(input)),
        cases == 1
            ? ""
            : "It has %s. The answers below are those for the board above."
                .formatted(Text.count(cases, "case")),
        block(SummaryText.rightAnswer(mismatch, plain)),
        filter.apply(block(SummaryText.itsAnswer(mismatch, plain, Mismatch.MAX_TEXT_LENGTH))),
        same ? "" : block(Text.lines(filter.apply(mismatch.detail()))),
        same);
  }

  private static String block(List<String> lines) {
    return String.join("\n", lines);
  }
}
