package clocksaudit.job;

import static java.util.Objects.requireNonNull;

import clocksaudit.program.build.Source;
import clocksaudit.report.Grades;
import clocksaudit.report.Report;
import clocksaudit.report.view.Exports;
import clocksaudit.report.view.FeedbackPage;
import clocksaudit.report.view.GradesPage;
import clocksaudit.spark.Cluster;
import clocksaudit.spark.Shared;
import clocksaudit.store.FileList;
import clocksaudit.store.Folder;
import clocksaudit.text.Text;
import java.io.File;
import java.io.IOException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The output of {@code grade}: a report for each solver, one table, and the tests that catch those
 * that fail.
 *
 * @param rows all solvers in order, whether they were built or not
 * @param unbuilt the grades of those that could not be built
 */
public record GradeOutput(
    String problem, List<Row> rows, Map<String, Grades.Grade> unbuilt, List<Grades.Skipped> skipped)
    implements JobOutput<Grades> {
  /**
   * One solver of the class.
   *
   * @param student null unless rows are students
   * @param argument what names the solver for the command {@code run}, or null if nothing does
   */
  public record Row(String solver, @Nullable String student, @Nullable String argument) {}

  @Override
  public boolean isGrading() {
    return true;
  }

  @Override
  public Folder folderOf(String solver, Folder output) {
    return output.child(folderName(solver));
  }

  /** The number keeps apart files of one name. */
  private String folderName(String solver) {
    return "solvers/%02d-%s"
        .formatted(
            rows.stream().map(Row::solver).toList().indexOf(solver) + 1,
            Text.plain(new File(solver).getName()));
  }

  @Override
  public Optional<Commands> commandsFor(SolverSpec solver, Commands ofTheJob) {
    Source source = (Source) ((SolverSpec.External) solver).program();
    return rows.stream()
        .filter(row -> row.solver.equals(solver.label()))
        .findFirst()
        .map(Row::argument)
        .map(argument -> ofTheJob.forOneGradedSource(source, argument));
  }

  @Override
  public Grades collect(List<SolverOutcome> outcomes, Cluster cluster, Shared<JobContext> context)
      throws InterruptedException {
    Map<String, Grades.Grade> grades = new HashMap<>(unbuilt);
    Map<String, Report> reports = new LinkedHashMap<>();
    for (SolverOutcome outcome : outcomes) {
      if (outcome instanceof SolverOutcome.Reported reported) {
        String solver = reported.audit().solver().label();
        reports.put(solver, reported.report());
        grades.put(
            solver, Grades.Grade.of(problem, reported.report().summary(), folderName(solver)));
      } else if (outcome instanceof SolverOutcome.NoVerdict none) {
        String solver = none.audit().solver().label();
        grades.put(
            solver,
            Grades.Grade.withoutReport(
                problem, solver, Grades.Verdict.NOT_GRADED, none.obstacle().message()));
      }
    }
    return new Grades(
        rows.stream().map(row -> requireNonNull(grades.get(row.solver)).by(row.student)).toList(),
        tests(outcomes, cluster, context),
        skipped,
        reports);
  }

  /** The verdicts are known by now, so a search that fails costs only the tests. */
  private static List<Grades.Test> tests(
      List<SolverOutcome> outcomes, Cluster cluster, Shared<JobContext> context)
      throws InterruptedException {
    List<SolverOutcome.Reported> failed =
        SolverOutcome.reported(outcomes).stream()
            .filter(outcome -> !outcome.report().summary().passed())
            .toList();
    try {
      return failed.isEmpty() ? List.of() : new TestSearch(cluster, context, failed).run();
    } catch (RuntimeException e) {
      cluster.progress().note("The search for tests was cut short: " + Text.reason(e));
      return List.of();
    }
  }

  @Override
  public void write(Grades grades, Folder output) throws IOException {
    grades.write(output);
    FeedbackPage.writeAll(grades, output.child("feedback"));
    output.write("grades.csv", Exports.csv(grades));
    output.write("junit.xml", Exports.junit(grades));
    output.write("report.html", GradesPage.render(grades));
    FileList.writeFor(output);
  }

  @Override
  public Grades read(Folder output) throws IOException {
    return Grades.read(output);
  }
}
