package clocksaudit.cli;

import clocksaudit.audit.Entrant;
import clocksaudit.job.Grading;
import clocksaudit.job.Job;
import clocksaudit.job.Plan;
import clocksaudit.job.Progress;
import clocksaudit.problem.Problem;
import clocksaudit.report.Grades;
import clocksaudit.runner.Builder;
import clocksaudit.runner.Language;
import clocksaudit.solver.BuiltIn;
import clocksaudit.spark.Settings;
import java.io.IOException;
import java.nio.file.Path;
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
    Given given = Given.of(spec);
    given.refuse(List.of("--recheck"), "is for one solver. Use it with run.");
    Problem problem = programOptions.applyTo(problemOptions.load(given));
    Settings settings = jobOptions.settings();
    Plan common =
        new Plan(
            problem,
            Entrant.of(BuiltIn.ENUMERATION),
            scopeOptions.referee(problem),
            scopeOptions.scope(problem, settings),
            given.invocation(names));
    Submissions submissions = new Submissions(names);
    Given.require(
        given.has("--no-sandbox") || programOptions.sandboxed(),
        "grade runs other people's programs, and the sandbox does not work here. It needs Linux, user namespaces and Bubblewrap 0.8 or later (Debian's package bubblewrap). To run them with your own rights, give --no-sandbox.");
    Job.Result<Grades> result;
    try (Progress progress = terminal.progress()) {
      Map<String, String> notCompiled = new HashMap<>();
      List<Plan> plans = new ArrayList<>();
      for (Entrant solver : build(submissions.sources(), notCompiled, progress)) {
        plans.add(
            new Plan(
                problem,
                solver,
                common.referee(),
                common.scope(),
                given.invocation(List.of(solver.label()))));
      }
      Grading grading =
          new Grading(
              common,
              submissions.sources().keySet().stream().map(Path::toString).toList(),
              notCompiled,
              submissions.skipped());
      result =
          jobOptions
              .job("grades " + problem.name(), settings, progress, terminal)
              .grade(grading, plans);
      view.tellWhere(result.folder(), progress);
    }
    return view.announce(result.outcome(), result.folder(), terminal);
  }

  /** Builds on all cores. Each source that does not compile is noted with the reason. */
  private List<Entrant> build(
      Map<Path, Language> sources, Map<String, String> notCompiled, Progress progress)
      throws IOException, InterruptedException {
    progress.begin("Building", sources.size());
    ExecutorService threads =
        Executors.newFixedThreadPool(Runtime.getRuntime().availableProcessors());
    try {
      Map<Path, Future<Entrant>> builds = new LinkedHashMap<>();
      sources.forEach(
          (file, language) ->
              builds.put(
                  file,
                  threads.submit(() -> programOptions.source(file, file.toString(), language))));
      List<Entrant> built = new ArrayList<>();
      for (Map.Entry<Path, Future<Entrant>> build : builds.entrySet()) {
        try {
          built.add(build.getValue().get());
        } catch (ExecutionException e) {
          if (!(e.getCause() instanceof Builder.NotCompiled why)) {
            throw e.getCause() instanceof RuntimeException refusal
                ? refusal
                : new IllegalStateException(e.getCause());
          }
          notCompiled.put(
              build.getKey().toString(),
              ("Cannot build it: " + why.getMessage() + ".\n" + why.words()).strip());
        }
        terminal.interruption().check();
        progress.reach((long) built.size() + notCompiled.size());
      }
      return built;
    } finally {
      threads.shutdownNow();
      boolean unused = threads.awaitTermination(1, TimeUnit.MINUTES);
    }
  }
}
