package clocksaudit.cli;

import static java.util.Objects.requireNonNull;

import clocksaudit.job.Audit;
import clocksaudit.job.AuditOptions;
import clocksaudit.job.Commands;
import clocksaudit.job.GradeOutput;
import clocksaudit.job.SolverSpec;
import clocksaudit.problem.Problem;
import clocksaudit.program.build.Builder;
import clocksaudit.program.language.Language;
import clocksaudit.program.language.Languages;
import clocksaudit.program.launch.Sandbox;
import clocksaudit.program.project.Unpacker;
import clocksaudit.progress.Progress;
import clocksaudit.report.Grades;
import clocksaudit.spark.Settings;
import clocksaudit.text.BadInputException;
import clocksaudit.text.Text;
import clocksaudit.text.UnfinishedException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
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
  @Mixin private ProblemOptions problemOptions = new ProblemOptions();
  @Mixin private ScopeOptions scopeOptions = new ScopeOptions();
  @Mixin private ProgramOptions programOptions = new ProgramOptions();
  @Mixin private JobOptions jobOptions = new JobOptions();
  @Mixin private ViewOption view = new ViewOption();

  @Parameters(
      paramLabel = "SOURCE|FOLDER|ZIP",
      arity = "1..*",
      description = "Source files, or folders and zips to look for them in.")
  private List<String> names = new ArrayList<>();

  @Option(
      names = "--students",
      description = "Each entry in a named folder or zip is one student's work, and gets one row.")
  private boolean byStudent;

  @Spec private @Nullable CommandSpec spec;

  private final Terminal terminal;

  GradeCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public Integer call() throws IOException, InterruptedException {
    GivenOptions given = GivenOptions.of(spec);
    given.refuse(List.of("--recheck"), "is for one solver. Use it with run.");
    Problem problem = programOptions.applyTo(problemOptions.load(given));
    Settings settings = jobOptions.settings();
    AuditOptions options = scopeOptions.auditOptions(problem, settings);
    Commands commands =
        new Commands(
            "grade",
            problem,
            problemOptions.source(given),
            programOptions.settings(),
            byStudent ? Stream.concat(Stream.of("--students"), names.stream()).toList() : names);

    if (!given.has("--no-sandbox") && !Sandbox.works()) {
      throw new BadInputException(
          "grade runs other people's programs, and there is no sandbox here. To run them with your own rights, give --no-sandbox.",
          Sandbox.obstacle().orElseThrow());
    }
    Audit.Result<Grades> result;
    Languages languages = Languages.load();
    try (Progress progress = terminal.progress()) {
      Map<String, Grades.Grade> unbuilt = new HashMap<>();
      Submissions submissions;
      List<SolverSpec> solvers;
      try (Unpacker unpacker = new Unpacker(languages::isSource)) {
        submissions = new Submissions(unpacker, names, byStudent);
        solvers = build(submissions.rows(), languages, problem.name(), unbuilt, progress);
      }
      List<GradeOutput.Row> rows =
          submissions.rows().stream()
              .map(row -> new GradeOutput.Row(row.label(), row.student(), row.argument()))
              .toList();
      result =
          jobOptions
              .audit("grades " + problem.name(), options, commands, settings, progress, terminal)
              .run(solvers, new GradeOutput(problem.name(), rows, unbuilt, submissions.skipped()));
      view.tellWhere(result.folder(), progress);
    }
    return view.announce(result.outcome(), result.folder(), terminal);
  }

  /** Builds on all cores. Each source that cannot be built gets its grade here. */
  private List<SolverSpec> build(
      List<Submissions.Submission> sources,
      Languages languages,
      String problem,
      Map<String, Grades.Grade> unbuilt,
      Progress progress)
      throws IOException, InterruptedException {
    progress.begin("Building", sources.size());
    ExecutorService threads =
        Executors.newFixedThreadPool(Runtime.getRuntime().availableProcessors());
    try {
      Map<String, Future<SolverSpec>> builds = new LinkedHashMap<>();
      for (Submissions.Submission source : sources) {
        if (source instanceof Submissions.OneProgram one) {
          Language language = languages.of(one.project().entryPoint().name());
          builds.put(
              one.label(),
              threads.submit(() -> programOptions.source(one.project(), one.label(), language)));
        } else if (source instanceof Submissions.Ungradable none) {
          unbuilt.put(
              none.label(),
              Grades.Grade.withoutReport(
                  problem, none.label(), Grades.Verdict.NOT_GRADED, none.reason()));
        }
      }
      List<SolverSpec> built = new ArrayList<>();
      for (Map.Entry<String, Future<SolverSpec>> build : builds.entrySet()) {
        try {
          built.add(build.getValue().get());
        } catch (ExecutionException e) {
          unbuilt.put(
              build.getKey(), gradeOf(problem, build.getKey(), requireNonNull(e.getCause())));
        }
        terminal.interruption().check();
        progress.reach((long) built.size() + unbuilt.size());
      }
      return built;
    } finally {
      threads.shutdownNow();
      boolean unused = threads.awaitTermination(1, TimeUnit.MINUTES);
    }
  }

  /** Only a failure of our own disk or machine ends the job. */
  private static Grades.Grade gradeOf(String problem, String solver, Throwable failure)
      throws IOException {
    if (failure instanceof IOException ours) {
      throw ours;
    } else if (failure instanceof UnfinishedException ours) {
      throw ours;
    } else if (failure instanceof Builder.NotCompiled why) {
      String diagnosis = "Cannot build it: " + why.getMessage() + ".\n" + why.messages();
      return Grades.Grade.withoutReport(
          problem, solver, Grades.Verdict.NOT_COMPILED, diagnosis.strip());
    }
    String diagnosis =
        failure instanceof BadInputException refusal
            ? refusal.getMessage() + "\n" + refusal.quoted()
            : "Cannot build it: " + Text.reason(failure) + ".";
    return Grades.Grade.withoutReport(
        problem, solver, Grades.Verdict.NOT_GRADED, diagnosis.strip());
  }
}
