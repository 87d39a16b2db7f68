package clocksaudit.cli;

import clocksaudit.grade.GradeOutput;
import clocksaudit.grade.Grades;
import clocksaudit.grade.LocalCores;
import clocksaudit.grade.Submission;
import clocksaudit.grade.Submissions;
import clocksaudit.job.Audit;
import clocksaudit.job.spec.AuditOptions;
import clocksaudit.job.spec.AuditScope;
import clocksaudit.job.spec.Commands;
import clocksaudit.job.spec.Destination;
import clocksaudit.job.spec.SolverSpec;
import clocksaudit.problem.Problem;
import clocksaudit.program.language.Languages;
import clocksaudit.program.project.Download;
import clocksaudit.program.project.Entry;
import clocksaudit.program.project.Layout;
import clocksaudit.program.project.SourceFile;
import clocksaudit.progress.Progress;
import clocksaudit.solvers.ProgramFinder;
import clocksaudit.spark.Application;
import clocksaudit.spark.Cluster;
import clocksaudit.spark.Settings;
import clocksaudit.text.BadInputException;
import clocksaudit.text.Text;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** Builds many sources, and audits them in one job. */
@CommandLine.Command(
    name = "grade",
    description = "Audit many source files, and find the fewest tests that catch the wrong ones.",
    customSynopsis = "clocks-audit grade [options] SOURCE|FOLDER|ZIP...")
final class GradeCommand implements Callable<Integer> {
  @Mixin private ProblemOptions problemOptions;
  @Mixin private ScopeOptions scopeOptions = new ScopeOptions();
  @Mixin private ProgramOptions programOptions = new ProgramOptions();
  @Mixin private JobOptions jobOptions;

  @Parameters(
      paramLabel = "SOURCE|FOLDER|ZIP",
      arity = "1..*",
      description = "Source files, or folders and zips to look for them in.")
  private List<String> names = new ArrayList<>();

  @Option(
      names = "--students",
      description = "Each entry in a named folder or zip is one student's work, and gets one row.")
  private boolean byStudent;

  @Option(
      names = "--layout",
      paramLabel = "moodle|canvas|blackboard|plain",
      description =
          "How the names in a download show whose work they are. Default: from the names.")
  private @Nullable Layout layout;

  @Spec private @Nullable CommandSpec spec;

  private final Terminal terminal;

  GradeCommand(Terminal terminal, Application application) {
    this.terminal = terminal;
    problemOptions = new ProblemOptions(application, terminal);
    jobOptions = new JobOptions(application);
  }

  @Override
  public Integer call() throws IOException, InterruptedException {
    GivenOptions given = GivenOptions.of(spec);
    given.refuse(List.of("--recheck"), "is for one solver. Use it with run.");
    BadInputException.require(layout == null || byStudent, "--layout is for --students.");
    BadInputException.require(
        byStudent || !given.has("--entry"), "In grade, --entry is for --students.");
    Settings settings = jobOptions.settings();
    DriverFiles files = DriverFiles.of(settings);
    names.replaceAll(files::locate);
    programOptions.locateHarness(files);
    Problem problem = programOptions.applyTo(problemOptions.load(given, files)).forUsersSolver();
    problemOptions.explore(problem);
    AuditOptions options = scopeOptions.auditOptions(problem, settings);

    programOptions.requireSandbox(terminal, /* mayAsk= */ false);

    Audit.Result<Grades> result;
    try (Progress progress = terminal.progress();
        Cluster cluster = jobOptions.cluster(settings, progress, terminal)) {
      Submissions submissions;
      List<Download> downloads;
      List<String> betterEntries;
      try (ProgramFinder finder = new ProgramFinder(programOptions.settings(), problem)) {
        if (!finder.harness.files().isEmpty() && finder.harness.entryPoints().isEmpty()) {
          progress.note(
              "The harness has no main function and no main.py, so it only adds its files.");
        }
        submissions = new Submissions(finder, progress, terminal.interruption());
        List<Entry> inputs = inputs(finder);
        downloads = byStudent ? downloads(inputs, problem, options.scope()) : List.of();
        if (byStudent) {
          submissions.addStudents(downloads);
        } else {
          submissions.addPrograms(inputs);
        }
        betterEntries = submissions.betterEntries();
      }
      BadInputException.require(
          !submissions.rows().isEmpty(),
          "There are no %s in %s."
              .formatted(
                  byStudent ? "students' files" : "source files",
                  Text.list(names.stream().map(Text::quote).toList(), "or")));
      List<SolverSpec> solvers = new ArrayList<>();
      List<GradeOutput.Row> rows = rows(submissions.rows(), solvers);
      Commands commands = commands(problem, layout);
      Destination destination = jobOptions.destination("grades " + problem.name(), settings);
      String nextCommand =
          betterEntries.isEmpty()
              ? null
              : commands.replacing(
                  programOptions.settings().withEntries(betterEntries), options, destination);
      LocalCores.limit(solvers, settings, progress);
      result =
          new Audit(options, commands, destination, ToolBuild.sha256(), cluster)
              .run(
                  solvers,
                  new GradeOutput(
                      problem.name(),
                      programOptions.settings(),
                      rows,
                      submissions.skipped(),
                      downloads.stream()
                          .map(download -> new Grades.LayoutUsed(download.layout().toString()))
                          .distinct()
                          .toList(),
                      nextCommand));
      jobOptions.view.tellWhere(result.folder(), progress);
    }
    return jobOptions.exitStatus(
        jobOptions.view.announce(result.outcome(), result.folder(), terminal));
  }

  private Commands commands(Problem problem, @Nullable Layout chosen) {
    List<String> words = new ArrayList<>(byStudent ? List.of("--students") : List.of());
    words.addAll(chosen == null ? List.of() : List.of("--layout", chosen.toString()));
    words.addAll(names);
    return new Commands(
        "grade", problem, problemOptions.arguments(), programOptions.settings(), words);
  }

  /** What the user named, each once. */
  private List<Entry> inputs(ProgramFinder finder) throws IOException {
    Set<Path> named = new HashSet<>();
    List<Entry> inputs = new ArrayList<>();
    for (String name : names) {
      Entry top = finder.unpacker.named(name);
      if (!Files.exists(Path.of(name)) || named.add(Path.of(name).toRealPath())) {
        inputs.add(top);
      }
    }
    return inputs;
  }

  private List<Download> downloads(List<Entry> inputs, Problem problem, AuditScope scope)
      throws IOException {
    List<Download> downloads = new ArrayList<>();
    for (Entry top : inputs) {
      Download download = Download.of(top, layout);
      if (download.isAmbiguous()) {
        throw new BadInputException(
            "The names in %s look like Canvas's, which would put several files in one row. They may be different students', so choose a layout."
                .formatted(Text.quote(top.label())),
            "If they are from Canvas:\n  %s\nIf each is a student of its own:\n  %s"
                .formatted(
                    commands(problem, Layout.CANVAS).againWithLimits(scope),
                    commands(problem, Layout.PLAIN).againWithLimits(scope)));
      }
      downloads.add(download);
    }
    return downloads;
  }

  /** Gives each row a label of its own, and adds the programs that were built to the solvers. */
  private List<GradeOutput.Row> rows(List<Submission> submissions, List<SolverSpec> solvers)
      throws IOException {
    Languages languages = Languages.load();
    Set<String> labels = new HashSet<>();
    List<GradeOutput.Row> rows = new ArrayList<>();
    for (Submission row : submissions) {
      String label = Text.unique(row.label(), name -> !labels.add(name));
      GradeOutput.Unbuilt unbuilt = null;
      if (row.outcome() instanceof Submission.Compiled compiled) {
        solvers.add(programOptions.settings().solver(compiled.built().source().withLabel(label)));
      } else if (row.outcome() instanceof Submission.NotRun none) {
        unbuilt =
            new GradeOutput.Unbuilt(
                Grades.Line.withoutReport(label, none.verdict(), none.reason().strip()),
                none.identity());
      }
      ProgramFinder.Choice choice = row.choice();
      SourceFile file = choice == null ? null : choice.file();
      List<String> built =
          row.used().stream()
              .filter(used -> used.isCode(languages))
              .map(SourceFile::joinedPath)
              .sorted()
              .toList();
      rows.add(
          new GradeOutput.Row(
              label,
              row.student(),
              file == null ? null : file.joinedPath(),
              file != null || built.isEmpty() ? null : String.join("\n", built),
              choice == null ? "" : choice.note(),
              row.argument(submissions).orElse(null),
              unbuilt));
    }
    return rows;
  }
}
