package clocksaudit.grade;

import static java.util.Objects.requireNonNull;

import clocksaudit.report.Report;
import clocksaudit.report.Summary;
import clocksaudit.report.view.SummaryText;
import clocksaudit.store.HadoopFolder;
import clocksaudit.store.Table;
import clocksaudit.tally.PeakUsage;
import clocksaudit.tally.StopReason;
import clocksaudit.text.Text;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import org.jspecify.annotations.Nullable;

/**
 * All that the folder of a class stores.
 *
 * @param reports by solver, for each that passed or failed
 */
public record Grades(
    List<Grade> grades,
    List<Test> tests,
    List<Skipped> skipped,
    List<LayoutUsed> layouts,
    Map<String, Report> reports) {

  /** The folder that holds each solver's own report. */
  public static final String SOLVERS = "solvers";

  private static final Table<Grade> GRADES = new Table<>("grades", Grade.class);
  private static final Table<Test> CATCHES = new Table<>("catches", Test.class);
  private static final Table<Skipped> SKIPPED = new Table<>("skipped", Skipped.class);
  private static final Table<LayoutUsed> LAYOUTS = new Table<>("layouts", LayoutUsed.class);
  private static final int MAX_DETAIL_LENGTH = 200;

  /** The verdict on one source. */
  public enum Verdict {
    PASSED,
    FAILED,
    NOT_COMPILED,
    /** There is no verdict, for the reason that the diagnosis gives. */
    NOT_GRADED;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /**
   * One row of the grades table. Its line is also a row of grades.csv.
   *
   * @param sourcesBuilt under a harness that needs no one file: the student's sources that were
   *     built, one on each line
   * @param nextCommand for a row that was not graded: a command that would grade more such rows
   */
  public record Grade(
      int formatVersion,
      String problem,
      Line line,
      @Nullable String sourcesBuilt,
      @Nullable String nextCommand) {}

  /** The columns of grades.csv. */
  public record Line(
      String solver,
      Verdict verdict,
      boolean complete,
      long statesChecked,
      long mismatches,
      @Nullable Long slowestMs,
      @Nullable Long peakMemoryMib,
      String diagnosis,
      @Nullable String report,
      @Nullable String student,
      @Nullable Double solvablePercent,
      @Nullable Double unsolvablePercent,
      @Nullable String entryPoint,
      @Nullable Long solvableScored,
      @Nullable Long unsolvableScored) {
    public static Line withoutReport(String solver, Verdict verdict, String why) {
      return new Line(
          solver, verdict, false, 0, 0, null, null, why, null, null, null, null, null, null, null);
    }

    /** For a report in this folder. */
    public static Line of(Report report, String folder, Score solvable, Score unsolvable) {
      Summary summary = report.summary();
      PeakUsage usage = summary.usage();
      // The boards before an early stop are no fair sample.
      boolean isScored =
          summary.stopReason() == null || summary.stopReason() == StopReason.TIME_BUDGET;
      return new Line(
          summary.solver(),
          summary.passed() ? Verdict.PASSED : Verdict.FAILED,
          summary.complete(),
          summary.states().checked(),
          summary.mismatches(),
          usage == null ? null : usage.slowestMs(),
          usage == null ? null : usage.peakMemoryMib(),
          (summary.diagnosis()
                  + " "
                  + (isScored
                      ? whyNoScore(solvable, unsolvable)
                      : whyNoScore(requireNonNull(summary.stopReason()))))
              .strip(),
          folder,
          null,
          isScored ? solvable.percent() : null,
          isScored ? unsolvable.percent() : null,
          null,
          isScored ? solvable.scored() : null,
          isScored ? unsolvable.scored() : null);
    }

    private static String whyNoScore(Score solvable, Score unsolvable) {
      return solvable.lacksBoards() || unsolvable.lacksBoards()
          ? "A score needs %s random boards, and this sample has fewer. Give a larger one."
              .formatted(Score.MIN_SAMPLE)
          : "";
    }

    private static String whyNoScore(StopReason stop) {
      return switch (stop) {
        case STOP_AFTER ->
            "There is no score, since the audit stopped early. --keep-going without --stop-after would give one.";
        case ONE_MOVE_STATES, COSTLY_FAILURES ->
            "There is no score, since the audit stopped early. --keep-going would give one.";
        default -> "There is no score, since the audit could not go on.";
      };
    }

    /** The note is added to the first line of the diagnosis. */
    public Line with(@Nullable String author, @Nullable String file, String note) {
      String noted =
          note.isEmpty()
              ? diagnosis
              : diagnosis.replaceFirst("(?m)$", Matcher.quoteReplacement(" " + note)).strip();
      return new Line(
          solver,
          verdict,
          complete,
          statesChecked,
          mismatches,
          slowestMs,
          peakMemoryMib,
          noted,
          report,
          author,
          solvablePercent,
          unsolvablePercent,
          file,
          solvableScored,
          unsolvableScored);
    }

    /** The diagnosis on one line. Of a compiler's words, that is the first error. */
    public String brief() {
      List<String> lines = diagnosis.lines().toList();
      String error =
          lines.stream()
              .skip(1)
              .filter(line -> line.matches("(?i).*(error|fatal).*"))
              .findFirst()
              .orElse("");
      // javac names a symbol that it cannot find on a later line.
      error +=
          error.endsWith("cannot find symbol")
              ? lines.stream()
                  .filter(line -> line.contains("symbol:"))
                  .findFirst()
                  .orElse("")
                  .replaceFirst("\\s*symbol:\\s*", ": ")
              : "";
      return lines.isEmpty()
          ? ""
          : (Text.printable(lines.get(0))
                  + " "
                  + Text.wrap(error.strip(), MAX_DETAIL_LENGTH).stream()
                      .findFirst()
                      .map(start -> Text.brief(start, MAX_DETAIL_LENGTH))
                      .orElse(""))
              .strip();
    }
  }

  /**
   * A test for a judge.
   *
   * @param catches the solvers that failed when it was run, one on each line
   */
  public record Test(String name, String input, String answer, String catches) {}

  /** How the names in a download were read. */
  public record LayoutUsed(String layout) {}

  /** A file that was not graded. */
  public record Skipped(String path, String reason) {}

  public boolean allPassed() {
    return lines().stream().allMatch(line -> line.verdict == Verdict.PASSED);
  }

  /** Whether the problem has several right outputs for one input. */
  public boolean testsNeedAChecker() {
    return !tests.isEmpty()
        && reports.values().stream().anyMatch(report -> report.summary().anyShortest());
  }

  public List<Line> lines() {
    return grades.stream().map(Grade::line).toList();
  }

  /** Writes the tables and the tests. */
  public void write(HadoopFolder folder) throws IOException {
    GRADES.write(folder, grades);
    CATCHES.write(folder, tests);
    SKIPPED.write(folder, skipped);
    LAYOUTS.write(folder, layouts);
    folder.child(SOLVERS).create();
    HadoopFolder files = folder.child("tests").create();
    // oj refuses a folder that holds any ending but .in and .out.
    HadoopFolder forOj = folder.child("tests-oj").create();
    for (Test test : tests) {
      files.write(test.name + ".in", test.input);
      files.write(test.name + ".ans", test.answer);
      if (testsNeedAChecker()) {
        files.write(test.name + ".desc", SummaryText.NEEDS_A_CHECKER + "\n");
      }
      forOj.write(test.name + ".in", test.input);
      forOj.write(test.name + ".out", test.answer);
    }
  }

  public static boolean areIn(HadoopFolder folder) throws IOException {
    return GRADES.in(folder).isFolder();
  }

  /** Refuses a folder that is not whole, or of a format that this release does not know. */
  public static Grades read(HadoopFolder folder) throws IOException {
    Report.checkWhole(folder, GRADES);
    List<Grade> grades = Report.parse(folder, () -> GRADES.read(folder));
    Map<String, Report> reports = new LinkedHashMap<>();
    for (Grade grade : grades) {
      if (grade.line.report != null) {
        reports.put(grade.line.solver, Report.read(folder.child(grade.line.report)));
      }
    }
    return Report.parse(
        folder,
        () ->
            new Grades(
                grades, CATCHES.read(folder), SKIPPED.read(folder), LAYOUTS.read(folder), reports));
  }
}
