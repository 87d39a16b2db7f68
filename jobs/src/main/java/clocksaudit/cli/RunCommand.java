package clocksaudit.cli;

import clocksaudit.job.Audit;
import clocksaudit.job.AuditOptions;
import clocksaudit.job.Progress;
import clocksaudit.job.RunOutput;
import clocksaudit.judge.SolverSpec;
import clocksaudit.order.StateSpace;
import clocksaudit.problem.Problem;
import clocksaudit.program.build.Builder;
import clocksaudit.program.build.Language;
import clocksaudit.program.launch.Sandbox;
import clocksaudit.report.Report;
import clocksaudit.spark.Settings;
import clocksaudit.text.BadInputException;
import clocksaudit.text.Text;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** Checks the options, and runs the audit of one solver. */
@CommandLine.Command(
    name = "run",
    description = "Audit a solver and write a report.",
    customSynopsis = "clocks-audit run [options] [SOURCE | -- PROGRAM [ARG...]]")
final class RunCommand implements Callable<Integer> {
  @Mixin private ProblemOptions problemOptions = new ProblemOptions();
  @Mixin private SolverOption solverOption = new SolverOption();
  @Mixin private ScopeOptions scopeOptions = new ScopeOptions();
  @Mixin private ProgramOptions programOptions = new ProgramOptions();
  @Mixin private JobOptions jobOptions = new JobOptions();
  @Mixin private ViewOption view = new ViewOption();

  @Parameters(
      paramLabel = "SOURCE",
      description = "A source file to build and audit or, after --, a command with its arguments.")
  private List<String> args = new ArrayList<>();

  @Spec private @Nullable CommandSpec spec;

  private final Terminal terminal;

  RunCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public Integer call() throws IOException, InterruptedException {
    GivenOptions given = GivenOptions.of(spec);
    Problem problem = programOptions.applyTo(problemOptions.load(given));
    Settings settings = jobOptions.settings();
    List<String> solverArgs =
        given.hasDashes() ? Stream.concat(Stream.of("--"), args.stream()).toList() : args;
    AuditOptions options =
        scopeOptions.auditOptions(problem, settings, given.arguments(solverArgs));
    Audit.Result<Report> result;
    try (Progress progress = terminal.progress()) {
      SolverSpec solver = solver(given, options.space(), settings, progress);
      result =
          jobOptions
              .audit(problem.name(), options, settings, progress, terminal)
              .run(List.of(solver), new RunOutput());
      view.tellWhere(result.folder(), progress);
    }
    return view.announce(result.outcome(), result.folder(), terminal);
  }

  private SolverSpec solver(
      GivenOptions given, StateSpace space, Settings settings, Progress progress)
      throws IOException, InterruptedException {
    if (args.isEmpty()) {
      // A forgotten program must not turn into a pass for the built-in solver.
      GivenOptions.require(!given.hasDashes(), "Name a program after --.");
      for (List<String> options :
          List.of(ProgramOptions.NAMES, ProgramOptions.FOR_SOURCES, List.of("--notation"))) {
        given.refuse(options, "is for programs. Name a source file, or a command after --.");
      }
      return SolverSpec.of(
          solverOption.ableToSolve(space.problem(), scopeOptions.statesBound(space)));
    }
    GivenOptions.require(!given.has("--solver"), "Give --solver or a program, not both.");
    if (given.hasDashes()) {
      given.refuse(ProgramOptions.FOR_SOURCES, "is for a source file, not a command.");
      return programOptions.command(args, settings);
    }
    GivenOptions.require(
        args.size() == 1,
        "Name one source file, or a command after --. For many sources, use grade.");
    if (!given.has("--no-sandbox") && !Sandbox.works()) {
      progress.note("There is no sandbox here, so the program will run with your own rights.");
      Text.lines(Sandbox.obstacle().orElseThrow()).forEach(progress::note);
    }
    progress.begin("Building", 1);
    return source(args.get(0), given);
  }

  private SolverSpec source(String name, GivenOptions given)
      throws IOException, InterruptedException {
    Path file = Path.of(name);
    List<Language> languages = Language.all();
    Language language =
        Language.of(file, languages)
            .orElseThrow(
                () ->
                    new BadInputException(
                        "%s is not a source file: those end in %s. To audit a command, put it after --."
                            .formatted(
                                Text.quote(name),
                                Text.list(
                                    languages.stream()
                                        .flatMap(each -> each.extensions().stream())
                                        .map(extension -> "." + extension)
                                        .toList(),
                                    "or"))));
    GivenOptions.require(
        Files.isRegularFile(file) && Files.isReadable(file),
        "Cannot read the source file %s.".formatted(Text.quote(name)));
    GivenOptions.require(
        !given.has("--sanitize") || !language.sanitize().isEmpty(),
        "--sanitize is for C and C++ sources.");
    try {
      return programOptions.source(file, name, language);
    } catch (Builder.NotCompiled e) {
      throw new BadInputException(
          "Cannot build %s: %s.".formatted(Text.quote(name), e.getMessage()), e.messages());
    }
  }
}
