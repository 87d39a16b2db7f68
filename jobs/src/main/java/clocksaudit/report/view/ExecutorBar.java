package clocksaudit.report.view;

import clocksaudit.report.SliceRow;
import clocksaudit.text.Text;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** One executor's share of the work, on the page. */
record ExecutorBar(
    String name, String slices, String states, String time, String slowest, String bar) {
  private static final int MAX_SHOWN = 64;

  /** The busiest first. Past the most that are shown, the rest share a row. */
  static List<ExecutorBar> of(List<SliceRow> slices) {
    List<List<SliceRow>> groups =
        slices.stream()
            .collect(Collectors.groupingBy(SliceRow::executor, TreeMap::new, Collectors.toList()))
            .values()
            .stream()
            .sorted(Comparator.comparingLong(group -> -millis(group)))
            .toList();
    long total = millis(slices);
    List<ExecutorBar> bars = new ArrayList<>();
    groups.stream()
        .limit(MAX_SHOWN)
        .forEach(group -> bars.add(of(Text.brief(group.get(0).executor(), 60), group, total)));
    if (groups.size() > MAX_SHOWN) {
      bars.add(
          of(
              Text.count(groups.size() - MAX_SHOWN, "other"),
              groups.stream().skip(MAX_SHOWN).flatMap(List::stream).toList(),
              total));
    }
    return bars;
  }

  private static ExecutorBar of(String name, List<SliceRow> slices, long total) {
    long millis = millis(slices);
    return new ExecutorBar(
        name,
        Text.count(slices.size(), "slice"),
        Text.count(slices.stream().mapToLong(SliceRow::states).sum(), "state"),
        Text.duration(millis),
        Text.duration(slices.stream().mapToLong(SliceRow::elapsedMs).max().orElse(0)),
        ReportPage.share((double) millis, (double) total));
  }

  private static long millis(List<SliceRow> slices) {
    return slices.stream().mapToLong(SliceRow::elapsedMs).sum();
  }
}
