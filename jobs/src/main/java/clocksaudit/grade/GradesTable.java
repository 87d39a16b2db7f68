package clocksaudit.grade;

import clocksaudit.report.view.SummaryText;
import clocksaudit.report.view.TerminalView;
import clocksaudit.store.HadoopFolder;
import clocksaudit.text.Text;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** A class as the terminal shows it. */
public final class GradesTable {
  private static final int TEXT_COLUMNS = 3;

  private GradesTable() {}

  /** A line for each solver of a class, and where all that is stored, if anywhere. */
  public static String of(Grades grades, @Nullable HadoopFolder folder) {
    List<ClassRow> solvers = ClassRow.of(grades);
    boolean byStudent = grades.lines().get(0).student() != null;
    List<List<String>> rows = new ArrayList<>();
    rows.add(
        List.of(
            byStudent ? "Student" : "Solver",
            "File run",
            "Verdict",
            "Solvable",
            "Unsolvable",
            "States judged",
            "Slowest",
            "Memory"));
    solvers.forEach(
        row ->
            rows.add(
                List.of(
                    row.name(),
                    byStudent ? row.entryPoint() : "",
                    row.verdict(),
                    row.solvable(),
                    row.unsolvable(),
                    row.judged(),
                    row.slowest(),
                    row.memory())));
    List<String> table = table(rows);
    List<String> lines =
        new ArrayList<>(Text.wrap(SharedFailure.warning(grades), TerminalView.WIDTH));
    lines.addAll(List.of(GradesText.headline(grades), "", table.get(0)));
    for (int i = 0; i < solvers.size(); i++) {
      ClassRow row = solvers.get(i);
      lines.add(table.get(i + 1));
      String why =
          row.diagnosis() + (row.test().isEmpty() ? "" : " See tests/%s.in.".formatted(row.test()));
      Text.wrap(why, TerminalView.WIDTH - 4).forEach(line -> lines.add("    " + line));
    }
    lines.add("");
    for (NotGraded group : NotGraded.of(grades)) {
      lines.addAll(Text.wrap("Not graded: " + group.cause(), TerminalView.WIDTH));
      for (String row : group.rows()) {
        Text.wrap(row, TerminalView.WIDTH - 4).forEach(line -> lines.add("    " + line));
      }
      lines.add("");
    }
    NotGraded.nextCommand(grades)
        .ifPresent(
            command -> {
              lines.addAll(new TerminalView.NextStep(NotGraded.NEXT_STEP, command).lines());
              lines.add("");
            });
    lines.addAll(TerminalView.field("Layout", Text.lines(GradesText.layouts(grades))));
    lines.addAll(TerminalView.field("Skipped", GradesText.skipped(grades)));
    lines.addAll(
        TerminalView.field(
            "Tests",
            grades.tests().stream()
                .map(
                    test ->
                        "tests/%s.in catches %s"
                            .formatted(
                                test.name(), Text.count(test.catches().lines().count(), "solver")))
                .toList()));
    if (grades.testsNeedAChecker()) {
      lines.addAll(
          TerminalView.field("", Text.wrap(SummaryText.NEEDS_A_CHECKER, TerminalView.WIDTH - 15)));
    }
    lines.addAll(TerminalView.field("Not caught", GradesText.uncaught(grades)));
    if (folder != null) {
      lines.add(TerminalView.field("Report", Text.printable(folder.toString())));
    }
    return String.join("\n", lines) + "\n";
  }

  /**
   * The first columns are text and go to the left. The others are figures and go to the right. A
   * column with nothing but its title is left out.
   */
  private static List<String> table(List<List<String>> rows) {
    int[] widths = new int[rows.get(0).size()];
    Arrays.setAll(
        widths,
        column -> rows.stream().mapToInt(row -> Text.width(row.get(column))).max().orElseThrow());
    List<String> lines = new ArrayList<>();
    for (List<String> row : rows) {
      StringJoiner line = new StringJoiner("  ");
      for (int column = 0; column < widths.length; column++) {
        String padding = " ".repeat(widths[column] - Text.width(row.get(column)));
        if (isFilled(rows, column)) {
          line.add(column < TEXT_COLUMNS ? row.get(column) + padding : padding + row.get(column));
        }
      }
      lines.add(line.toString().stripTrailing());
    }
    return lines;
  }

  private static boolean isFilled(List<List<String>> rows, int column) {
    return rows.stream().skip(1).anyMatch(row -> !row.get(column).isEmpty());
  }
}
