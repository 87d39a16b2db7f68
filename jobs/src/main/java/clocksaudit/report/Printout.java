package clocksaudit.report;

import static java.util.stream.Collectors.joining;

import clocksaudit.message.Text;
import clocksaudit.tally.Mismatch;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** A report as the terminal shows it. */
public final class Printout {
  private static final int BAR_WIDTH = 36;
  private static final int MAX_ANSWER_LENGTH = 200;

  private Printout() {}

  public static String of(Report report) {
    Summary summary = report.summary();
    Synopsis synopsis = Synopsis.of(summary);
    List<String> lines =
        new ArrayList<>(List.of(synopsis.verdict() + "  " + synopsis.headline(), ""));
    synopsis.facts().forEach(fact -> lines.add(field(fact.label(), fact.value())));
    lines.add("");
    lines.addAll(histogram(Bin.of(report.lengths()), summary.passed()));
    Mismatch simplest = summary.simplest();
    if (simplest != null) {
      lines.addAll(List.of("", synopsis.diagnosis().replace(". ", ".\n"), ""));
      lines.addAll(failure(simplest, summary.subject().columns()));
    }
    lines.addAll(List.of("", field("Report", Text.printable(report.folder().toString())), ""));
    return String.join("\n", lines);
  }

  /** A mismatch on one line. */
  public static String line(Mismatch mismatch) {
    return "Mismatch at state %d (%s): %s; expected %s; actual %s"
        .formatted(
            mismatch.state(),
            mismatch.dials(),
            mismatch.kind(),
            mismatch.shownExpected(),
            mismatch.shownActual(MAX_ANSWER_LENGTH));
  }

  /** A grid of values, right-aligned and indented. */
  public static List<String> board(List<String> values, int columns) {
    int width = values.stream().mapToInt(String::length).max().orElse(0);
    return IntStream.range(0, values.size() / columns)
        .mapToObj(
            row ->
                values.subList(row * columns, (row + 1) * columns).stream()
                    .map(value -> " ".repeat(width - value.length()) + value)
                    .collect(joining(" ", "  ", "")))
        .toList();
  }

  private static List<String> histogram(List<Bin> bins, boolean passed) {
    long tallest = bins.stream().mapToLong(Bin::bfsStates).max().orElse(1);
    String format = passed ? "%6s %11s  %5$s" : "%6s %11s %11s %11s  %s";
    List<String> lines = new ArrayList<>();
    lines.add(format.formatted("Length", "States", "Answers", "Mismatches", "").stripTrailing());
    for (Bin bin : bins) {
      if (bin.height() > 0) {
        int whole = (int) Math.ceil((double) BAR_WIDTH * bin.bfsStates() / tallest);
        int failed = (int) Math.ceil((double) BAR_WIDTH * bin.mismatches() / tallest);
        String bar = "x".repeat(failed) + "#".repeat(whole - failed);
        lines.add(
            format
                .formatted(
                    bin.label(),
                    Text.count(bin.bfsStates()),
                    Text.count(bin.solverStates()),
                    Text.count(bin.mismatches()),
                    bar)
                .stripTrailing());
      }
    }
    return lines;
  }

  private static List<String> failure(Mismatch mismatch, int columns) {
    List<String> lines = new ArrayList<>();
    lines.add(
        "Simplest failure: state %d, %s (cases/%1$d.in)"
            .formatted(mismatch.state(), mismatch.kind()));
    lines.addAll(board(List.of(Text.printable(mismatch.dials()).split(" ")), columns));
    lines.add(field("Expected", Text.printable(mismatch.shownExpected())));
    lines.add(field("Actual", mismatch.shownActual(MAX_ANSWER_LENGTH)));
    List<String> detail = mismatch.detail().lines().map(Text::printable).toList();
    for (int i = 0; i < detail.size(); i++) {
      if (i == 0 || i >= detail.size() - 4) {
        lines.add(field(i == 0 ? "Detail" : "", detail.get(i)));
      }
    }
    return lines;
  }

  private static String field(String label, String value) {
    return "%-14s %s".formatted(label, value);
  }
}
