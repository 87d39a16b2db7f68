package clocksaudit.grade;

import static java.util.Objects.requireNonNullElse;

import clocksaudit.report.Report;
import clocksaudit.report.view.SummaryText;
import clocksaudit.text.Text;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A solver's row in the table of a class, as printable text.
 *
 * @param name the student, or the solver's path without the folders that all solvers share
 * @param style the verdict, or "sample" for a pass on some of the states
 * @param link its report page, or empty
 * @param solvable the share of the solvable boards that it got right, or empty
 * @param messages what the compiler said, if it has no report
 * @param test the name of the first test that catches it, or empty
 */
record ClassRow(
    String name,
    String style,
    String verdict,
    String link,
    String entryPoint,
    String solvable,
    String unsolvable,
    String judged,
    String slowest,
    String memory,
    String diagnosis,
    String messages,
    String test) {
  private static final int MAX_PATH_LENGTH = 80;
  private static final int MAX_MESSAGES_LENGTH = 1000;

  static List<ClassRow> of(Grades grades) {
    int shared = sharedFolder(grades.lines().stream().map(Grades.Line::solver).toList()).length();
    Map<String, String> tests = new HashMap<>();
    grades
        .tests()
        .forEach(
            test ->
                test.catches().lines().forEach(solver -> tests.putIfAbsent(solver, test.name())));
    List<ClassRow> rows = new ArrayList<>();
    for (Grades.Grade grade : grades.grades()) {
      String solver = grade.line().solver();
      rows.add(
          of(
              grade,
              requireNonNullElse(grade.line().student(), solver.substring(shared)),
              grades.reports().get(solver),
              tests.getOrDefault(Text.printable(solver), "")));
    }
    return rows;
  }

  private static ClassRow of(
      Grades.Grade grade, String name, @Nullable Report report, String test) {
    Grades.Line line = grade.line();
    // Rows that were not graded are explained together, below the table.
    boolean isExplainedHere = line.verdict() != Grades.Verdict.NOT_GRADED;
    String files =
        requireNonNullElse(line.entryPoint(), requireNonNullElse(grade.sourcesBuilt(), ""));
    boolean passed = line.verdict() == Grades.Verdict.PASSED;
    List<String> diagnosis = new ArrayList<>(List.of(line.brief()));
    if (report != null && !passed) {
      diagnosis.addAll(SummaryText.hints(report.summary()));
    }
    return new ClassRow(
        Text.printable(name),
        style(line),
        GradesText.verdict(line),
        line.report() == null ? "" : line.report() + "/report.html",
        Text.brief(files.replace("\n", ", "), MAX_PATH_LENGTH),
        percent(line.solvablePercent()),
        percent(line.unsolvablePercent()),
        report == null ? "" : SummaryText.judged(report.summary()),
        line.slowestMs() == null ? "" : Text.duration(line.slowestMs()),
        line.peakMemoryMib() == null ? "" : Text.count(line.peakMemoryMib()) + " MiB",
        isExplainedHere ? String.join(" ", diagnosis) : "",
        report != null
            ? ""
            : String.join(
                "\n",
                Text.lines(
                    Text.ends(line.diagnosis().replaceFirst(".*\n?", ""), MAX_MESSAGES_LENGTH))),
        test);
  }

  static String percent(@Nullable Double value) {
    return value == null ? "" : Text.decimal(value, 1) + "%";
  }

  static String style(Grades.Line line) {
    return line.verdict() == Grades.Verdict.PASSED && !line.complete()
        ? "sample"
        : line.verdict().toString();
  }

  /** The longest start of all these paths that ends in a slash. */
  private static String sharedFolder(List<String> paths) {
    String folder = paths.get(0).substring(0, paths.get(0).lastIndexOf('/') + 1);
    for (String path : paths) {
      while (!path.startsWith(folder)) {
        folder = folder.substring(0, folder.lastIndexOf('/', folder.length() - 2) + 1);
      }
    }
    return folder;
  }
}
