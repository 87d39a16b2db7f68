package clocksaudit.report.view;

import clocksaudit.analysis.WrongMove;
import clocksaudit.problem.Problem;
import clocksaudit.problem.format.Format;
import clocksaudit.puzzle.Puzzle;
import clocksaudit.report.Report;
import clocksaudit.report.Summary;
import clocksaudit.report.TestCaseRow;
import clocksaudit.store.HadoopFolder;
import clocksaudit.tally.Mismatch;
import clocksaudit.text.Text;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A report as the terminal shows it. */
public final class TerminalView {
  public static final int WIDTH = 100;
  private static final int BAR_WIDTH = 36;
  private static final int MAX_ANSWER_LENGTH = 200;

  private static final int LINES_AT_EACH_END = 5;
  private static final int KINDS_SHOWN = 3;

  private TerminalView() {}

  /** A command for the user to run next, and what it is for. */
  public record NextStep(String purpose, String command) {
    public List<String> lines() {
      return List.of(purpose + ":", "  " + Text.printable(command));
    }
  }

  /** The report, and where it is, if that is anywhere. */
  public static String of(Report report, @Nullable HadoopFolder folder) {
    Summary summary = report.summary();
    List<String> lines = outcome(report);

    if (summary.setup().tryCommand() != null) {
      lines.addAll(new NextStep("To audit it that way", summary.setup().tryCommand()).lines());
      lines.add("");
    } else if (report.recheckCommand().isPresent() && folder != null) {
      lines.addAll(
          new NextStep("To judge the failures again", report.recheckCommand().get()).lines());
      lines.add("");
    }
    SummaryText.facts(summary).forEach(fact -> lines.add(field(fact.label(), fact.value())));
    lines.addAll(hintsAfterAPass(summary));
    lines.add("");
    lines.addAll(histogram(HistogramBar.of(report.lengths()), summary.passed()));
    lines.add("");
    if (folder != null) {
      lines.addAll(List.of(field("Report", Text.printable(folder.toString())), ""));
    }
    return String.join("\n", lines);
  }

  /** Just what went wrong, and what to do next. */
  public static String brief(Report report, @Nullable HadoopFolder folder, NextStep next) {
    List<String> lines = outcome(report);
    lines.addAll(hintsAfterAPass(report.summary()));
    if (folder != null) {
      lines.add(field("Report", Text.printable(folder.child("report.html").toString())));
    }
    lines.addAll(next.lines());
    return String.join("\n", lines) + "\n";
  }

  /** The hints for a failure come with its diagnosis. */
  private static List<String> hintsAfterAPass(Summary summary) {
    return summary.passed() ? field("Hint", SummaryText.hints(summary)) : List.of();
  }

  /** The verdict and, for a failure, the diagnosis and the simplest failing board of each kind. */
  private static List<String> outcome(Report report) {
    Summary summary = report.summary();
    List<String> lines =
        new ArrayList<>(
            List.of(SummaryText.verdict(summary) + "  " + SummaryText.headline(summary), ""));
    if (summary.simplest() != null) {
      lines.addAll(Text.wrap(summary.diagnosis(), WIDTH));
      SummaryText.hints(summary).forEach(hint -> lines.addAll(Text.wrap("Hint: " + hint, WIDTH)));
      lines.add("");
      lines.addAll(simplestFailures(report));
    }
    return lines;
  }

  /** The simplest failing board of each kind, with both answers and the move that is wrong. */
  static List<String> simplestFailures(Report report) {
    Summary summary = report.summary();
    List<String> lines = new ArrayList<>();
    Mismatch simplest = summary.simplest();
    if (simplest != null) {
      List<TestCaseRow> cases = report.simplestOfEachKind();
      // Release 0.1.0 stored no cases.
      lines.addAll(
          failure(
              summary,
              "The simplest failing board",
              simplest,
              cases.isEmpty() ? null : cases.get(0).wrongMove()));
      for (TestCaseRow row : cases.stream().limit(KINDS_SHOWN).skip(1).toList()) {
        lines.addAll(
            failure(summary, "Another failing board", row.test().mismatch(), row.wrongMove()));
      }
    }
    return lines;
  }

  /** A mismatch on one line. */
  public static String line(Problem problem, Mismatch mismatch) {
    Puzzle puzzle = problem.puzzle();
    return "Mismatch at state %s (%s): %s; expected %s; actual %s"
        .formatted(
            mismatch.state(),
            Text.printable(
                Format.board(
                    puzzle.steps(mismatch.state()),
                    problem.format().symbols(),
                    " ",
                    puzzle.cells())),
            mismatch.kind(),
            String.join(" / ", SummaryText.answer(mismatch.expected())),
            String.join(" / ", SummaryText.itsAnswer(mismatch, MAX_ANSWER_LENGTH)));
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

  private static List<String> failure(
      Summary summary, String title, Mismatch mismatch, @Nullable WrongMove move) {
    List<String> lines = new ArrayList<>();
    lines.add("%s (cases/%s.in in the report):".formatted(title, mismatch.state()));
    lines.addAll(Text.grid(BoardView.of(summary, mismatch).symbols(), summary.boardColumns()));
    lines.addAll(field("Right answer", SummaryText.answer(mismatch.expected())));
    lines.addAll(field("Its answer", SummaryText.itsAnswer(mismatch, MAX_ANSWER_LENGTH)));
    lines.addAll(field("Detail", Text.lines(mismatch.detail())));
    if (move != null) {
      lines.addAll(Text.wrap(move.sentence(), WIDTH));
      lines.addAll(Text.grid(BoardView.of(summary, move).symbols(), summary.boardColumns()));
    }
    lines.add("");
    return lines;
  }

  /** Of many lines, the first and the last few. */
  public static List<String> field(String label, List<String> values) {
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

  public static String field(String label, String value) {
    return "%-14s %s".formatted(label, value);
  }
}
