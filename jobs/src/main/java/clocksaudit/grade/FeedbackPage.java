package clocksaudit.grade;

import static java.util.Objects.requireNonNull;

import clocksaudit.report.Report;
import clocksaudit.report.TestCaseRow;
import clocksaudit.report.view.FailureCard;
import clocksaudit.report.view.ReportPage;
import clocksaudit.report.view.SummaryText;
import clocksaudit.store.HadoopFolder;
import clocksaudit.text.Text;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The page that a student gets back. It is made from that student's row and report alone, and shows
 * no path of the machine that graded it.
 *
 * @param messages what the compiler said
 */
public record FeedbackPage(
    String title,
    String verdict,
    String style,
    String headline,
    String score,
    String diagnosis,
    String messages,
    List<String> hints,
    List<FailureCard> failures) {
  private static final int FAILURES_DRAWN = 3;
  private static final int MAX_FOLDER_NAME_LENGTH = 70;
  private static final Pattern FOLDERS_OF_A_PATH =
      Pattern.compile("(?<![^\\s'\"`(\\[=:])/(?:[^/\\n:'\"]++/)++");

  /** Writes a folder for each student, with the page and the files of its failing boards. */
  public static void writeAll(Grades grades, HadoopFolder feedback) throws IOException {
    Set<String> taken = new HashSet<>();
    for (Grades.Grade grade : grades.grades()) {
      String student = grade.line().student();
      if (student != null) {
        // The name must suit every file system, and some ignore letter case.
        String wanted =
            Text.head(Text.printable(student), MAX_FOLDER_NAME_LENGTH)
                .replaceAll("[/\\\\:*?\"<>|+]|^[.\\s]|[.\\s]$", "_");
        String name = Text.unique(wanted, each -> !taken.add(each.toLowerCase(Locale.ROOT)));
        write(grade, student, grades.reports().get(grade.line().solver()), feedback.child(name));
      }
    }
  }

  private static void write(
      Grades.Grade grade, String student, @Nullable Report report, HadoopFolder folder)
      throws IOException {
    Grades.Line line = grade.line();
    List<FailureCard> cards = new ArrayList<>();
    for (TestCaseRow row :
        report == null
            ? List.<TestCaseRow>of()
            : report.casesWithEachKindFirst().stream().limit(FAILURES_DRAWN).toList()) {
      row.writeFiles(folder.child("cases"));
      cards.add(
          FailureCard.of(
              requireNonNull(report).summary(), row, "", text -> withoutPaths(text, line)));
    }
    // Why a row was not graded, and what to do about it, is for the teacher.
    String diagnosis = report == null ? line.diagnosis() : report.summary().diagnosis();
    List<String> said =
        Text.lines(
            line.verdict() == Grades.Verdict.NOT_GRADED ? "" : withoutPaths(diagnosis, line));
    FeedbackPage page =
        new FeedbackPage(
            Text.printable(student + " on " + grade.problem()),
            GradesText.verdict(line),
            ClassRow.style(line),
            report == null ? "" : SummaryText.headline(report.summary()),
            score(line),
            said.isEmpty() ? "" : said.get(0),
            String.join("\n", said.stream().skip(1).toList()),
            report == null || report.summary().passed()
                ? List.of()
                : SummaryText.hints(report.summary()),
            cards);
    folder.write("report.html", ReportPage.render("feedback", page));
  }

  private static String score(Grades.Line line) {
    List<String> sentences = new ArrayList<>();
    if (line.entryPoint() != null) {
      sentences.add("The file that was run is %s.".formatted(Text.quote(line.entryPoint())));
    }
    if (line.solvablePercent() != null) {
      sentences.add(score(line.solvablePercent(), line.solvableScored(), "solvable board"));
    }
    if (line.unsolvablePercent() != null) {
      sentences.add(score(line.unsolvablePercent(), line.unsolvableScored(), "unsolvable board"));
    }
    if (line.solvablePercent() == null && line.unsolvablePercent() == null) {
      sentences.add(
          switch (line.verdict()) {
            case NOT_COMPILED -> "Work that does not compile has no score.";
            case NOT_GRADED ->
                "This work has no verdict and no score. Your teacher has the reason.";
            case PASSED, FAILED -> "The boards that were tried are not enough for a score.";
          });
    } else if (!line.complete()) {
      sentences.add("Only boards that were drawn at random count towards a score.");
    }
    return String.join(" ", sentences);
  }

  private static String score(double percent, @Nullable Long boards, String noun) {
    return "Its score is %s on %s."
        .formatted(ClassRow.percent(percent), Text.count(requireNonNull(boards), noun));
  }

  /**
   * Of each absolute path, and of the path of the student's program, only the file's name stays.
   */
  private static String withoutPaths(String text, Grades.Line line) {
    String name = line.solver().substring(line.solver().lastIndexOf('/') + 1);
    String named =
        text.replace(Text.quote(line.solver()), Text.quote(name)).replace(line.solver(), name);
    return FOLDERS_OF_A_PATH.matcher(named).replaceAll("");
  }
}
