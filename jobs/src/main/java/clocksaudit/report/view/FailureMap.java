package clocksaudit.report.view;

import static java.util.Objects.requireNonNull;

import clocksaudit.puzzle.PiecePuzzle;
import clocksaudit.report.DialRow;
import clocksaudit.report.Summary;
import clocksaudit.text.Text;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/**
 * The page's board of failure rates: for each dial and face, the share of such states that fail.
 */
record FailureMap(boolean pieces, int columns, List<Dial> dials, boolean thin, int fewest) {
  /** A rate from fewer states than this is mostly chance. */
  private static final int FEWEST_STATES = 10;

  record Dial(String name, List<Face> faces) {}

  /** The bar is drawn against the highest rate on the board. */
  record Face(String face, String rate, String bar, String failed, String judged) {}

  static FailureMap of(Summary summary, List<DialRow> rows) {
    // When every state was judged, a rate is a fact however few they are.
    Predicate<DialRow> hasEnoughStates =
        row -> row.states() >= (summary.complete() ? 1 : FEWEST_STATES);
    double highest =
        rows.stream()
            .filter(hasEnoughStates)
            .mapToDouble(row -> (double) row.mismatches() / (double) row.states())
            .max()
            .orElse(0);
    Map<String, List<Face>> faces = new LinkedHashMap<>();
    for (DialRow row : rows) {
      faces
          .computeIfAbsent(row.dial(), dial -> new ArrayList<>())
          .add(
              new Face(
                  Text.printable(row.face()),
                  hasEnoughStates.test(row) ? Text.percent(row.mismatches(), row.states()) : "–",
                  ReportPage.share(
                      hasEnoughStates.test(row) ? (double) row.mismatches() : 0,
                      highest * (double) row.states()),
                  Text.count(row.mismatches()),
                  Text.count(row.states())));
    }
    return new FailureMap(
        BoardView.of(summary, requireNonNull(summary.simplest())).puzzle() instanceof PiecePuzzle,
        summary.boardColumns(),
        faces.entrySet().stream().map(dial -> new Dial(dial.getKey(), dial.getValue())).toList(),
        !rows.stream().allMatch(hasEnoughStates),
        FEWEST_STATES);
  }
}
