package clocksaudit.report.view;

import clocksaudit.text.Text;
import java.util.ArrayList;
import java.util.List;

/**
 * The page's histogram: for each length, the states answered right, and on top of them the rest.
 */
record LengthChart(String tallest, String width, List<Column> columns) {
  private static final int LABELS = 14;

  record Column(
      String label,
      boolean labelled,
      String x,
      String states,
      String answers,
      Bar right,
      Bar wrong) {}

  record Bar(String count, boolean any, String top, String height) {
    static Bar of(long count, long below, double tallest) {
      double height = visible(count, tallest);
      return new Bar(
          Text.count(count),
          count > 0,
          ReportPage.share(tallest - visible(below, tallest) - height, tallest),
          ReportPage.share(height, tallest));
    }

    /** A single state among millions still gets a visible line. */
    private static double visible(long count, double tallest) {
      return Math.max((double) count, count == 0 ? 0 : tallest / 150.0);
    }
  }

  static LengthChart of(List<HistogramBar> bins) {
    double tallest = (double) bins.stream().mapToLong(HistogramBar::bfsStates).max().orElse(0);
    int labelEvery = (bins.size() + LABELS - 1) / LABELS;
    List<Column> columns = new ArrayList<>();
    for (HistogramBar bin : bins) {
      int index = columns.size();
      long right = bin.bfsStates() - bin.mismatches();
      columns.add(
          new Column(
              bin.label(),
              index % labelEvery == 0,
              ReportPage.share(index, bins.size()),
              Text.count(bin.bfsStates()),
              Text.count(bin.solverStates()),
              Bar.of(right, 0, tallest),
              Bar.of(bin.mismatches(), right, tallest)));
    }
    return new LengthChart(Text.count((long) tallest), ReportPage.share(1, bins.size()), columns);
  }
}
