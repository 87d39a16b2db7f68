package clocksaudit.cli;

import static java.util.Objects.requireNonNull;

import clocksaudit.job.Audit;
import clocksaudit.job.AuditOptions;
import clocksaudit.job.GradeOutput;
import clocksaudit.job.Progress;
import clocksaudit.judge.SolverSpec;
import clocksaudit.problem.Problem;
import clocksaudit.program.build.Builder;
import clocksaudit.program.launch.Sandbox;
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
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** Builds many sources, and audits them in one job. */
@CommandLine.Command(
    name = "grade",
    description = "Audit many source files, and find the fewest tests that catch the wrong ones.",
    customSynopsis = "clocks-audit grade [options] SOURCE|FOLDER...")
final class GradeCommand implements Callable<Integer> {
  @Mixin private ProblemOptions problemOptions = new ProblemOptions();
  @Mixin private ScopeOptions scopeOptions = new ScopeOptions();
  @Mixin private ProgramOptions programOptions = new ProgramOptions();
  @Mixin private JobOptions jobOptions = new JobOptions();
  @Mixin private ViewOption view = new ViewOption();

  @Parameters(
      paramLabel = "SOURCE|FOLDER",
      arity = "1..*",
      description = "Source files, or folders to look for them in.")
  private List<String> names = new ArrayList<>();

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
    AuditOptions options = scopeOptions.auditOptions(problem, settings, given.arguments(names));
    Submissions submissions = new Submissions(names);
    if (!given.has("--no-sandbox") && !Sandbox.works()) {
      throw new BadInputException(
          "grade runs other people's programs, and there is no sandbox here. To run them with your own rights, give --no-sandbox.",
          Sandbox.obstacle().orElseThrow());
    }
    Audit.Result<Grades> result;
    try (Progress progress = terminal.progress()) {
      Map<String, Grades.Grade> unbuilt = new HashMap<>();
      List<SolverSpec> solvers = build(submissions.sources(), problem.name(), unbuilt, progress);
      List<String> labels =
          submissions.sources().stream().map(Submissions.Submission::label).toList();
      result =
          jobOptions
              .audit("grades " + problem.name(), options, settings, progress, terminal)
              .run(
                  solvers, new GradeOutput(problem.name(), labels, unbuilt, submissions.skipped()));
      view.tellWhere(result.folder(), progress);
    }
    return view.announce(result.outcome(), result.folder(), terminal);
  }

  /** Builds on all cores. Each source that cannot be built gets its grade here. */
  private List<SolverSpec> build(
      List<Submissions.Submission> sources,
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
        builds.put(
            source.label(),
            threads.submit(
                () -> programOptions.source(source.file(), source.label(), source.language())));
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
