package clocksaudit.report.view;

import static java.util.stream.Collectors.joining;

import clocksaudit.problem.Problem;
import clocksaudit.problem.format.Format;
import clocksaudit.puzzle.Puzzle;
import clocksaudit.report.Grades;
import clocksaudit.report.Report;
import clocksaudit.report.Summary;
import clocksaudit.store.Folder;
import clocksaudit.tally.Mismatch;
import clocksaudit.text.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A report as the terminal shows it. */
public final class TerminalView {
  private static final int WIDTH = 100;
  private static final int BAR_WIDTH = 36;
  private static final int MAX_ANSWER_LENGTH = 200;
  private static final int MAX_BRIEF_LENGTH = 160;
  private static final int LINES_AT_EACH_END = 5;

  private TerminalView() {}

  /** The report, and where it is, if that is anywhere. */
  public static String of(Report report, @Nullable Folder folder) {
    Summary summary = report.summary();
    List<String> lines =
        new ArrayList<>(
            List.of(SummaryText.verdict(summary) + "  " + SummaryText.headline(summary), ""));
    SummaryText.facts(summary).forEach(fact -> lines.add(field(fact.label(), fact.value())));
    lines.add("");
    lines.addAll(histogram(HistogramBar.of(report.lengths()), summary.passed()));
    Mismatch simplest = summary.simplest();
    if (simplest != null) {
      lines.add("");
      lines.addAll(Text.wrap(summary.diagnosis(), WIDTH));
      if (summary.subject().tryCommand() != null) {
        lines.add("This command audits it that way:");
        lines.add("  " + Text.printable(summary.subject().tryCommand()));
      }
      lines.add("");
      lines.addAll(failure(summary, simplest));
    }
    lines.add("");
    if (folder != null) {
      lines.addAll(List.of(field("Report", Text.printable(folder.toString())), ""));
    }
    return String.join("\n", lines);
  }

  /** A line for each solver of a class, and where all that is stored, if anywhere. */
  public static String of(Grades grades, @Nullable Folder folder) {
    List<List<String>> rows =
        new ArrayList<>(List.of(List.of("Solver", "Verdict", "Judged", "Slowest", "Memory", "")));
    for (Grades.Line line : grades.lines()) {
      rows.add(
          List.of(
              Text.printable(line.solver()),
              SummaryText.verdict(line),
              line.covered(),
              line.slowest(),
              line.memory(),
              Text.brief(line.brief(), MAX_BRIEF_LENGTH)));
    }
    String format =
        IntStream.range(0, 5)
                .mapToObj(
                    column ->
                        (column < 2 ? "%-" : "%")
                            + rows.stream()
                                .mapToInt(row -> row.get(column).length())
                                .max()
                                .orElseThrow()
                            + "s  ")
                .collect(joining())
            + "%s";
    List<String> lines = new ArrayList<>(List.of(SummaryText.headline(grades), ""));
    rows.forEach(row -> lines.add(format.formatted(row.toArray()).stripTrailing()));
    lines.add("");
    lines.addAll(field("Skipped", grades.skipped().stream().map(SummaryText::skipped).toList()));
    lines.addAll(
        field(
            "Tests",
            grades.tests().stream()
                .map(
                    test ->
                        "tests/%s.in catches %s"
                            .formatted(
                                test.name(), Text.count(test.catches().lines().count(), "solver")))
                .toList()));
    lines.addAll(field("Not caught", SummaryText.uncaught(grades)));
    if (folder != null) {
      lines.add(field("Report", Text.printable(folder.toString())));
    }
    return String.join("\n", lines) + "\n";
  }

  /** A mismatch on one line. */
  public static String line(Problem problem, Mismatch mismatch) {
    Puzzle puzzle = problem.puzzle();
    return "Mismatch at state %d (%s): %s; expected %s; actual %s"
        .formatted(
            mismatch.state(),
            Text.printable(
                Format.board(
                    puzzle.steps(mismatch.state()),
                    problem.format().symbols(),
                    " ",
                    puzzle.dials())),
            mismatch.kind(),
            String.join(" / ", SummaryText.answer(mismatch.expected(), MAX_ANSWER_LENGTH)),
            String.join(" / ", SummaryText.answer(mismatch.actual(), MAX_ANSWER_LENGTH)));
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

  private static List<String> histogram(List<HistogramBar> bins, boolean passed) {
    long tallest = bins.stream().mapToLong(HistogramBar::bfsStates).max().orElse(1);
    String column = " %" + Math.max(11, Text.count(tallest).length()) + "s";
    String format = "%6s" + column.repeat(passed ? 1 : 3) + "  %5$s";
    List<String> lines = new ArrayList<>();
    lines.add(format.formatted("Length", "States", "Answers", "Mismatches", "").stripTrailing());
    for (HistogramBar bin : bins) {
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

  private static List<String> failure(Summary summary, Mismatch mismatch) {
    List<String> lines = new ArrayList<>();
    lines.add(
        "Simplest failure: state %d, %s (cases/%1$d.in)"
            .formatted(mismatch.state(), mismatch.kind()));
    lines.addAll(board(BoardView.of(summary, mismatch).symbols(), summary.boardColumns()));
    // A bare 8 would read as a count.
    String unit = summary.subject().problem() == null ? " moves" : "";
    lines.addAll(
        field(
            "Expected" + unit, SummaryText.answer(mismatch.expected(), Mismatch.MAX_TEXT_LENGTH)));
    lines.addAll(field("Actual" + unit, SummaryText.answer(mismatch.actual(), MAX_ANSWER_LENGTH)));
    lines.addAll(field("Detail", Text.lines(mismatch.detail())));
    return lines;
  }

  /** Of many lines, the first and the last few. */
  private static List<String> field(String label, List<String> values) {
    List<String> lines = new ArrayList<>();
    for (int i = 0; i < values.size(); i++) {
      if (i < LINES_AT_EACH_END || i >= values.size() - LINES_AT_EACH_END) {
        lines.add(field(i == 0 ? label : "", values.get(i)));
      } else if (i == LINES_AT_EACH_END) {
        lines.add(field("", "..."));
      }
    }
    return lines;
  }

  private static String field(String label, String value) {
    return "%-14s %s".formatted(label, value);
  }
}
