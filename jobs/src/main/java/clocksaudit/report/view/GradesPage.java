package clocksaudit.report.view;

import clocksaudit.analysis.SetCover;
import clocksaudit.report.Grades;
import clocksaudit.text.Text;
import java.util.List;

/** What a class's report.html shows. */
public record GradesPage(
    String verdict,
    boolean passed,
    String title,
    String headline,
    List<Row> rows,
    String choice,
    List<TestCard> tests,
    String uncaught,
    List<String> skipped) {
  private static final int MAX_SHOWN_LENGTH = 1000;
  private static final int MAX_SKIPPED_SHOWN = 200;

  record Row(
      String solver,
      Grades.Verdict verdict,
      String label,
      String link,
      String covered,
      String slowest,
      String memory,
      String diagnosis,
      String words) {}

  record TestCard(String name, String input, String answer, List<String> catches) {}

  public static String render(Grades grades) {
    long failed =
        grades.lines().stream().filter(line -> line.verdict() == Grades.Verdict.FAILED).count();
    return ReportPage.render(
        "grades",
        new GradesPage(
            grades.allPassed() ? "PASSED" : "FAILED",
            grades.allPassed(),
            Text.brief(grades.grades().get(0).problem(), 60),
            SummaryText.headline(grades),
            grades.lines().stream().map(GradesPage::row).toList(),
            failed > SetCover.MOST_EXACT ? "A few tests" : "The fewest tests",
            grades.tests().stream()
                .map(
                    test ->
                        new TestCard(
                            test.name(),
                            block(test.input()),
                            block(test.answer()),
                            test.catches().lines().toList()))
                .toList(),
            String.join(", ", SummaryText.uncaught(grades)),
            grades.skipped().stream().limit(MAX_SKIPPED_SHOWN).map(SummaryText::skipped).toList()));
  }

  private static Row row(Grades.Line line) {
    boolean compiled = line.report() != null;
    return new Row(
        Text.printable(line.solver()),
        line.verdict(),
        SummaryText.verdict(line),
        line.report() == null ? "" : line.report() + "/report.html",
        line.covered(),
        line.slowest(),
        line.memory(),
        line.brief(),
        compiled ? "" : block(line.diagnosis().replaceFirst(".*\n?", "")));
  }

  private static String block(String text) {
    return String.join("\n", Text.lines(Text.ends(text, MAX_SHOWN_LENGTH)));
  }
}
