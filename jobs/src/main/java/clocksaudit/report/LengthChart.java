package clocksaudit.report;

import clocksaudit.message.Text;
import java.util.ArrayList;
import java.util.List;

/** The page's histogram: a column for each length. */
record LengthChart(String tallest, String width, List<Column> columns) {
  private static final int LABELS = 14;

  record Column(String label, boolean labelled, String x, Bar bfs, Bar solver, Bar mismatches) {}

  record Bar(String count, boolean any, String top, String height) {
    static Bar of(long count, double tallest) {
      // A single state among millions still gets a visible line.
      double height = Math.max((double) count, count == 0 ? 0 : tallest / 150.0);
      return new Bar(
          Text.count(count),
          count > 0,
          Page.share(tallest - height, tallest),
          Page.share(height, tallest));
    }
  }

  static LengthChart of(List<Bin> bins) {
    double tallest = (double) bins.stream().mapToLong(Bin::height).max().orElse(0);
    int labelEvery = (bins.size() + LABELS - 1) / LABELS;
    List<Column> columns = new ArrayList<>();
    for (Bin bin : bins) {
      int index = columns.size();
      columns.add(
          new Column(
              bin.label(),
              index % labelEvery == 0,
              Page.share(index, bins.size()),
              Bar.of(bin.bfsStates(), tallest),
              Bar.of(bin.solverStates(), tallest),
              Bar.of(bin.mismatches(), tallest)));
    }
    return new LengthChart(Text.count((long) tallest), Page.share(1, bins.size()), columns);
  }
}
