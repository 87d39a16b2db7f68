package clocksaudit.report.view;

import clocksaudit.tally.LengthRow;
import java.util.ArrayList;
import java.util.List;

/** A bar of the length histogram. */
record HistogramBar(String label, long bfsStates, long solverStates, long mismatches) {

  /** Answers that overshoot the farthest state by more than this share one bar. */
  private static final int OVERSHOOT_SHOWN = 8;

  /** A bar for each length from 0, whether it occurs or not. */
  static List<HistogramBar> of(List<LengthRow> rows) {
    int last =
        OVERSHOOT_SHOWN
            + rows.stream()
                .filter(row -> row.bfsStates() > 0)
                .mapToInt(LengthRow::length)
                .max()
                .orElse(0);
    List<HistogramBar> bins = new ArrayList<>();
    long longer = 0;
    for (LengthRow row : rows) {
      if (row.length() > last) {
        longer += row.solverStates();
        continue;
      }
      while (bins.size() < row.length()) {
        bins.add(new HistogramBar(Integer.toString(bins.size()), 0, 0, 0));
      }
      bins.add(
          new HistogramBar(
              Integer.toString(row.length()),
              row.bfsStates(),
              row.solverStates(),
              row.mismatches()));
    }
    if (longer > 0) {
      bins.add(new HistogramBar(">" + last, 0, longer, 0));
    }
    return bins;
  }

  long height() {
    return Math.max(bfsStates, solverStates);
  }
}
