package clocksaudit.grade;

import clocksaudit.program.trial.SetCover;
import clocksaudit.report.view.ReportPage;
import clocksaudit.report.view.SummaryText;
import clocksaudit.text.Text;
import java.util.List;

/** What a class's report.html shows. */
public record GradesPage(
    String verdict,
    String style,
    String title,
    String warning,
    String headline,
    String layouts,
    List<ClassRow> rows,
    List<NotGraded> notGraded,
    String nextStep,
    String nextCommand,
    String choice,
    String checker,
    List<TestCard> tests,
    String uncaught,
    List<String> skipped) {
  private static final int MAX_SHOWN_LENGTH = 1000;
  private static final int MAX_SKIPPED_SHOWN = 200;

  record TestCard(String name, String input, String answer, List<String> catches) {}

  public static String render(Grades grades) {
    long failed =
        grades.lines().stream().filter(line -> line.verdict() == Grades.Verdict.FAILED).count();
    boolean hasFailure =
        failed > 0
            || grades.lines().stream()
                .anyMatch(line -> line.verdict() == Grades.Verdict.NOT_COMPILED);
    return ReportPage.render(
        "grades",
        new GradesPage(
            hasFailure ? "FAILED" : grades.allPassed() ? "PASSED" : "NOT ALL GRADED",
            hasFailure
                ? "failed"
                : grades.lines().stream().allMatch(Grades.Line::complete) ? "passed" : "sample",
            Text.brief(grades.grades().get(0).problem(), 60),
            SharedFailure.warning(grades),
            GradesText.headline(grades),
            GradesText.layouts(grades),
            ClassRow.of(grades),
            NotGraded.of(grades),
            NotGraded.NEXT_STEP,
            Text.printable(NotGraded.nextCommand(grades).orElse("")),
            failed > SetCover.MAX_EXACT ? "A few tests" : "The fewest tests",
            grades.testsNeedAChecker() ? SummaryText.NEEDS_A_CHECKER : "",
            grades.tests().stream()
                .map(
                    test ->
                        new TestCard(
                            test.name(),
                            block(test.input()),
                            block(test.answer()),
                            test.catches().lines().toList()))
                .toList(),
            String.join(", ", GradesText.uncaught(grades)),
            GradesText.skipped(grades).stream().limit(MAX_SKIPPED_SHOWN).toList()));
  }

  private static String block(String text) {
    return String.join("\n", Text.lines(Text.ends(text, MAX_SHOWN_LENGTH)));
  }
}
