package clocksaudit.grade;

import static java.util.Objects.requireNonNull;

import clocksaudit.job.JobOutput;
import clocksaudit.job.SolverOutcome;
import clocksaudit.job.plan.SolverAudit;
import clocksaudit.job.spec.Commands;
import clocksaudit.job.spec.JobContext;
import clocksaudit.job.spec.SolverSpec;
import clocksaudit.program.build.Source;
import clocksaudit.program.launch.CrashCause;
import clocksaudit.puzzle.MismatchKind;
import clocksaudit.referee.Referee;
import clocksaudit.report.Report;
import clocksaudit.report.Summary;
import clocksaudit.report.view.ReportPage;
import clocksaudit.solvers.ProgramSettings;
import clocksaudit.solvers.ProgramSolver;
import clocksaudit.spark.Cluster;
import clocksaudit.spark.Shared;
import clocksaudit.store.FileList;
import clocksaudit.store.HadoopFolder;
import clocksaudit.tally.Observation;
import clocksaudit.tally.Obstacle;
import clocksaudit.tally.Tally;
import clocksaudit.text.Text;
import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The output of {@code grade}: a report for each solver, one table, and the tests that catch those
 * that fail.
 *
 * @param rows all solvers in order, whether they were built or not
 * @param nextCommand one that would give more rows a verdict, or null
 */
public record GradeOutput(
    String problem,
    ProgramSettings settings,
    List<Row> rows,
    List<Grades.Skipped> skipped,
    List<Grades.LayoutUsed> layouts,
    @Nullable String nextCommand)
    implements JobOutput<Grades> {
  /**
   * One solver of the class.
   *
   * @param student null unless rows are students
   * @param entryPoint the author's file that is graded, or null if there is none
   * @param sourcesBuilt if there is no such file, those that were built, one on each line
   * @param note names the files that the harness has replaced, or is empty
   * @param argument what names the solver for the command {@code run}, or null if nothing does
   * @param unbuilt null unless it could not be built
   */
  public record Row(
      String solver,
      @Nullable String student,
      @Nullable String entryPoint,
      @Nullable String sourcesBuilt,
      String note,
      @Nullable String argument,
      @Nullable Unbuilt unbuilt) {}

  /**
   * A solver that could not be built.
   *
   * @param identity changes when its files do. A compiler's messages would not serve, since they
   *     may name temporary files
   */
  public record Unbuilt(Grades.Line line, String identity) {}

  @Override
  public boolean requiresEdgeStates() {
    return true;
  }

  /** A teacher has named the right problem. */
  @Override
  public boolean maySuggestProblems() {
    return false;
  }

  /** A Python module that the teacher's machine lacks must not cost a student's marks. */
  @Override
  public Optional<Obstacle> excuse(Tally tally) {
    return Optional.ofNullable(tally.kinds().get(MismatchKind.CRASHED))
        .filter(crashes -> crashes.count() == tally.mismatches())
        .flatMap(crashes -> crashes.shared(Observation.Type.CAUSE))
        .flatMap(CrashCause::missingModule)
        .map(GradeOutput::missingModule);
  }

  private static Obstacle missingModule(String module) {
    return new Obstacle(
        Obstacle.Cause.CANNOT_START,
        "It imports the Python module %s, which was not found. Install it, add it to the harness, or if it is the author's, put the two files in a subfolder of their own."
            .formatted(Text.quote(module)));
  }

  @Override
  public Map<String, String> identity(List<SolverSpec> solvers) {
    Map<String, String> built = new HashMap<>();
    solvers.forEach(solver -> built.put(solver.label(), solver.identity()));
    Map<String, String> parts = new HashMap<>();
    parts.put("the list of solvers", rows.stream().map(Row::solver).toList() + " " + layouts);
    for (Row row : rows) {
      String program = row.unbuilt == null ? built.get(row.solver) : row.unbuilt.identity;
      parts.put(
          "the solver " + row.solver,
          Arrays.asList(row.student, row.entryPoint, row.note, program).toString());
    }
    return parts;
  }

  @Override
  public Optional<String> whyUnrepeatable(Grades stored, List<SolverSpec> solvers) {
    return stored.lines().stream().anyMatch(line -> line.verdict() == Grades.Verdict.NOT_GRADED)
        ? Optional.of("a row was not graded, and may get a verdict on another try")
        : Optional.empty();
  }

  @Override
  public HadoopFolder folderOf(String solver, HadoopFolder output) {
    return output.child(folderName(solver));
  }

  /** The number keeps apart files of one name. */
  private String folderName(String solver) {
    return String.format(
        Locale.ROOT,
        "%s/%02d-%s",
        Grades.SOLVERS,
        rows.stream().map(Row::solver).toList().indexOf(solver) + 1,
        Text.plain(new File(solver).getName()));
  }

  @Override
  public Optional<Commands> commandsFor(SolverSpec solver, Commands ofTheJob) {
    Source source = (Source) ((ProgramSolver) solver).program();
    return rows.stream()
        .filter(row -> row.solver.equals(solver.label()))
        .findFirst()
        .map(Row::argument)
        .map(
            argument ->
                new Commands(
                    "run",
                    ofTheJob.problem(),
                    ofTheJob.problemWords(),
                    settingsFor(source, argument),
                    List.of(argument)));
  }

  /** The settings for the one source that this argument names. */
  private ProgramSettings settingsFor(Source source, String argument) {
    // In grade, --sanitize passes over the languages that lack it. For one source it is refused.
    ProgramSettings own = settings.withSanitize(source.options().sanitize());
    // A file that is named needs no --entry, and a download may have changed its name.
    return source.language().isSource(argument) ? own.withEntries(List.of()) : own;
  }

  @Override
  public Grades collect(List<SolverOutcome> outcomes, Cluster cluster, Shared<JobContext> context)
      throws InterruptedException {
    Map<String, Grades.Line> lines = new HashMap<>();
    Map<String, Report> reports = new LinkedHashMap<>();
    for (SolverOutcome outcome : outcomes) {
      if (outcome instanceof SolverOutcome.Reported reported) {
        String solver = reported.audit().solver().label();
        reports.put(solver, reported.report());
        lines.put(solver, line(reported, context.get().referee()));
      } else if (outcome instanceof SolverOutcome.NoVerdict none) {
        String solver = none.audit().solver().label();
        lines.put(
            solver,
            Grades.Line.withoutReport(
                solver, Grades.Verdict.NOT_GRADED, none.obstacle().message()));
      }
    }
    List<Grades.Grade> grades = new ArrayList<>();
    for (Row row : rows) {
      Grades.Line line =
          row.unbuilt == null ? requireNonNull(lines.get(row.solver)) : row.unbuilt.line;
      grades.add(
          new Grades.Grade(
              Summary.FORMAT_VERSION,
              problem,
              line.with(row.student, row.entryPoint, row.note),
              row.sourcesBuilt,
              line.verdict() == Grades.Verdict.NOT_GRADED ? nextCommand : null));
    }
    return new Grades(grades, tests(outcomes, cluster, context), skipped, layouts, reports);
  }

  private Grades.Line line(SolverOutcome.Reported reported, Referee referee) {
    SolverAudit audit = reported.audit();
    boolean complete = reported.report().summary().complete();
    return Grades.Line.of(
        reported.report(),
        folderName(audit.solver().label()),
        Score.of(/* solvable= */ true, complete, audit.ledger(), audit.order(), referee),
        Score.of(/* solvable= */ false, complete, audit.ledger(), audit.order(), referee));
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
  public void writeViews(Report report, HadoopFolder folder) throws IOException {
    folder.write("report.html", ReportPage.render(report, /* inClass= */ true));
  }

  @Override
  public void write(Grades grades, HadoopFolder output) throws IOException {
    grades.write(output);
    FeedbackPage.writeAll(grades, output.child("feedback"));
    output.write("grades.csv", GradeExports.csv(grades));
    output.write("junit.xml", GradeExports.junit(grades));
    output.write("report.html", GradesPage.render(grades));
    FileList.writeFor(output);
  }

  @Override
  public Grades read(HadoopFolder output) throws IOException {
    return Grades.read(output);
  }
}
