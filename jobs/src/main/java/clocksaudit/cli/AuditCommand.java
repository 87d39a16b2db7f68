package clocksaudit.cli;

import clocksaudit.job.Audit;
import clocksaudit.job.RunOutput;
import clocksaudit.job.spec.AuditOptions;
import clocksaudit.job.spec.Commands;
import clocksaudit.job.spec.Destination;
import clocksaudit.job.spec.SolverSpec;
import clocksaudit.problem.Problem;
import clocksaudit.program.build.Builder;
import clocksaudit.program.build.Source;
import clocksaudit.program.project.Entry;
import clocksaudit.program.project.Project;
import clocksaudit.program.project.Unpacker;
import clocksaudit.progress.Progress;
import clocksaudit.report.Report;
import clocksaudit.solvers.ProgramFinder;
import clocksaudit.solvers.ProgramSolver;
import clocksaudit.spark.Application;
import clocksaudit.spark.Cluster;
import clocksaudit.spark.Settings;
import clocksaudit.text.BadInputException;
import clocksaudit.text.Text;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** What run and check share: the options for one solver, and its audit. */
abstract class AuditCommand implements Callable<Integer> {
  @Mixin ProblemOptions problemOptions;

  @Mixin ScopeOptions scopeOptions = new ScopeOptions();
  @Mixin ProgramOptions programOptions = new ProgramOptions();
  @Mixin JobOptions jobOptions;

  @Parameters(
      paramLabel = "SOURCE",
      description =
          "A source file, or a folder or zip with one program, to build and audit or, after --, a command with its arguments.")
  List<String> args = new ArrayList<>();

  @Spec private @Nullable CommandSpec spec;

  final Terminal terminal;

  AuditCommand(Terminal terminal, Application application) {
    this.terminal = terminal;
    problemOptions = new ProblemOptions(application, terminal);
    jobOptions = new JobOptions(application);
  }

  final GivenOptions given() {
    return GivenOptions.of(spec);
  }

  /** Loads the problem, and replaces the names of the source and the harness with their paths. */
  final Problem loadFiles(Settings settings) throws IOException, InterruptedException {
    DriverFiles files = DriverFiles.of(settings);
    if (!given().hasDashes()) {
      args.replaceAll(files::locate);
    }
    programOptions.locateHarness(files);
    return programOptions.applyTo(problemOptions.load(given(), files));
  }

  /** The commands for a solver that these words name. */
  final Commands commands(Problem problem, List<String> solver) {
    return new Commands(
        given().command(), problem, problemOptions.arguments(), programOptions.settings(), solver);
  }

  /** The words that name the program, if there is one. */
  final List<String> programWords() {
    return given().hasDashes() ? Stream.concat(Stream.of("--"), args.stream()).toList() : args;
  }

  final Audit.Result<Report> audit(
      AuditOptions options,
      Commands commands,
      SolverSpec solver,
      Settings settings,
      Progress progress)
      throws IOException, InterruptedException {
    Destination destination = jobOptions.destination(options.problem().name(), settings);
    try (Cluster cluster = jobOptions.cluster(settings, progress, terminal)) {
      Audit.Result<Report> result =
          new Audit(options, commands, destination, ToolBuild.sha256(), cluster)
              .run(List.of(solver), new RunOutput());
      jobOptions.view.tellWhere(result.folder(), progress);
      return result;
    }
  }

  /**
   * The program that the arguments name, built if it is a source. The problem is null if it is not
   * yet known.
   */
  final ProgramSolver program(@Nullable Problem problem, Settings settings, Progress progress)
      throws IOException, InterruptedException {
    GivenOptions given = given();
    BadInputException.require(!given.has("--solver"), "Give --solver or a program, not both.");
    if (given.hasDashes()) {
      given.refuse(ProgramOptions.FOR_SOURCES, "is for a source file, not a command.");
      return programOptions.command(args, settings);
    }
    BadInputException.require(
        args.size() == 1,
        "Name one source file, or a command after --. For many sources, use grade.");
    programOptions.requireSandbox(terminal, /* mayAsk= */ true);
    progress.begin("Building", 1);
    Source source = source(args.get(0), problem, progress);
    if (!given.has("--cold") && source.warmRefusal() != null) {
      progress.note(
          "Every run will be a new process, which is slower, because "
              + source.warmRefusal()
              + ".");
    }
    return programOptions.settings().solver(source);
  }

  private Source source(String name, @Nullable Problem problem, Progress progress)
      throws IOException, InterruptedException {
    try (ProgramFinder finder = new ProgramFinder(programOptions.settings(), problem)) {
      Project project = oneProgram(finder, name, progress);
      BadInputException.require(
          !given().has("--sanitize")
              || !finder.languages.of(project.entryPoint().name()).sanitize().isEmpty(),
          "--sanitize is for C and C++ sources.");
      return finder.build(project, name).source();
    } catch (Builder.NotCompiled e) {
      throw new BadInputException(
          "Cannot audit %s: %s.".formatted(Text.quote(name), e.getMessage()), e.messages());
    } catch (Unpacker.Refused e) {
      throw new BadInputException(
          "Cannot open %s: %s.".formatted(Text.quote(name), e.getMessage()), e);
    }
  }

  private static Project oneProgram(ProgramFinder finder, String name, Progress progress)
      throws IOException, InterruptedException, Unpacker.Refused {
    Entry top = finder.unpacker.named(name);
    BadInputException.require(
        !(top instanceof Entry.Unusable),
        "Cannot read the source file %s.".formatted(Text.quote(name)));
    BadInputException.require(
        top instanceof Entry.Folder || finder.languages.isSource(top.name()),
        "%s is not a source file: those end in %s. To audit a command, put it after --."
            .formatted(Text.quote(name), Text.list(finder.languages.suffixes(), "or")));
    Unpacker.Found found = finder.unpacker.search(top, Unpacker.Scope.SUBMISSION);
    finder.checkHarness(found.files());
    ProgramFinder.Choice choice;
    try {
      choice = finder.choose(found);
    } catch (BadInputException e) {
      throw new BadInputException(
          "Cannot audit %s. %s".formatted(Text.quote(name), e.getMessage()), e.quoted());
    }
    if (top instanceof Entry.Folder && choice.file() != null) {
      progress.note("Auditing %s.".formatted(Text.quote(choice.file().joinedPath())));
    }
    if (!choice.note().isEmpty()) {
      progress.note(choice.note());
    }
    return choice.project();
  }
}
