package clocksaudit.cli;

import clocksaudit.job.Audit;
import clocksaudit.job.AuditOptions;
import clocksaudit.job.Commands;
import clocksaudit.job.RunOutput;
import clocksaudit.job.SolverSpec;
import clocksaudit.problem.Problem;
import clocksaudit.program.build.Builder;
import clocksaudit.program.build.Source;
import clocksaudit.program.language.Language;
import clocksaudit.program.language.Languages;
import clocksaudit.program.launch.Sandbox;
import clocksaudit.program.project.Entry;
import clocksaudit.program.project.Project;
import clocksaudit.program.project.Unpacker;
import clocksaudit.progress.Progress;
import clocksaudit.report.Report;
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
  @Mixin ProblemOptions problemOptions = new ProblemOptions();
  @Mixin SolverOption solverOption = new SolverOption();
  @Mixin ScopeOptions scopeOptions = new ScopeOptions();
  @Mixin ProgramOptions programOptions = new ProgramOptions();
  @Mixin JobOptions jobOptions = new JobOptions();
  @Mixin ViewOption view = new ViewOption();

  @Parameters(
      paramLabel = "SOURCE",
      description =
          "A source file, or a folder or zip with one program, to build and audit or, after --, a command with its arguments.")
  List<String> args = new ArrayList<>();

  @Spec private @Nullable CommandSpec spec;

  final Terminal terminal;

  AuditCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  final GivenOptions given() {
    return GivenOptions.of(spec);
  }

  /** The commands for a solver that these words name. */
  final Commands commands(Problem problem, List<String> solver) {
    return new Commands(
        given().command(),
        problem,
        problemOptions.source(given()),
        programOptions.settings(),
        solver);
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
    Audit.Result<Report> result =
        jobOptions
            .audit(options.problem().name(), options, commands, settings, progress, terminal)
            .run(List.of(solver), new RunOutput());
    view.tellWhere(result.folder(), progress);
    return result;
  }

  /** The program that the arguments name, built if it is a source. */
  final SolverSpec.External program(Settings settings, Progress progress)
      throws IOException, InterruptedException {
    GivenOptions given = given();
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
    SolverSpec.External built = source(args.get(0), given);
    if (!given.has("--cold")
        && built.program() instanceof Source source
        && source.warmRefusal() != null) {
      progress.note(
          "Every run will be a new process, which is slower, because "
              + source.warmRefusal()
              + ".");
    }
    return built;
  }

  private SolverSpec.External source(String name, GivenOptions given)
      throws IOException, InterruptedException {
    Languages languages = Languages.load();
    try (Unpacker unpacker = new Unpacker(languages::isSource)) {
      Project project = oneProgram(unpacker, name, languages);
      Language language = languages.of(project.entryPoint().name());
      GivenOptions.require(
          !given.has("--sanitize") || !language.sanitize().isEmpty(),
          "--sanitize is for C and C++ sources.");
      return programOptions.source(project, name, language);
    } catch (Builder.NotCompiled e) {
      throw new BadInputException(
          "Cannot build %s: %s.".formatted(Text.quote(name), e.getMessage()), e.messages());
    } catch (Unpacker.Refused e) {
      throw new BadInputException(
          "Cannot open %s: %s.".formatted(Text.quote(name), e.getMessage()), e);
    }
  }

  private static Project oneProgram(Unpacker unpacker, String name, Languages languages)
      throws IOException, Unpacker.Refused {
    Entry top = unpacker.named(name);
    GivenOptions.require(
        !(top instanceof Entry.Unusable),
        "Cannot read the source file %s.".formatted(Text.quote(name)));
    List<Project> programs =
        Project.among(unpacker.search(top, Unpacker.Limits.SUBMISSION).files());
    if (programs.isEmpty()) {
      throw new BadInputException(
          "%s %s source file: those end in %s. To audit a command, put it after --."
              .formatted(
                  Text.quote(name),
                  top instanceof Entry.Folder ? "holds no" : "is not a",
                  Text.list(languages.suffixes(), "or")));
    } else if (programs.size() > 1) {
      throw new BadInputException(
          "%s holds several programs: %s. Name one, or use grade for all."
              .formatted(Text.quote(name), Submissions.entryPoints(programs)));
    }
    return programs.get(0);
  }
}
