package clocksaudit.report;

import static java.util.stream.Collectors.joining;

import clocksaudit.message.Text;
import clocksaudit.puzzle.Kind;
import clocksaudit.puzzle.Puzzle;
import clocksaudit.tally.Mismatch;
import java.util.List;
import java.util.stream.IntStream;

/** A failure on the page: its board, drawn as dials, and both answers. */
record FailureCard(
    int state,
    Kind kind,
    String values,
    int width,
    int height,
    List<Dial> dials,
    String expected,
    String actual,
    String detail) {
  private static final int CELL = 48;

  record Dial(int x, int y, int degrees, int face, boolean home) {}

  static FailureCard of(Puzzle puzzle, Mismatch mismatch) {
    int[] steps = new int[puzzle.dials()];
    puzzle.steps(mismatch.state(), steps);
    List<Dial> dials =
        IntStream.range(0, steps.length)
            .mapToObj(
                dial ->
                    new Dial(
                        dial % puzzle.columns() * CELL + CELL / 2,
                        dial / puzzle.columns() * CELL + CELL / 2,
                        360 * steps[dial] / puzzle.faceCount(),
                        puzzle.faces().get(steps[dial]),
                        steps[dial] == 0))
            .toList();
    return new FailureCard(
        mismatch.state(),
        mismatch.kind(),
        mismatch.dials(),
        puzzle.columns() * CELL,
        puzzle.rows() * CELL,
        dials,
        mismatch.shownExpected(),
        mismatch.shownActual(Mismatch.MAX_TEXT_LENGTH),
        mismatch
            .detail()
            .lines()
            .map(line -> Text.printable(line.replace("\t", "  ")))
            .collect(joining("\n")));
  }
}
