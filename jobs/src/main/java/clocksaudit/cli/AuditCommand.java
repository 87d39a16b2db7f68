package clocksaudit.cli;

import clocksaudit.job.Audit;
import clocksaudit.job.AuditOptions;
import clocksaudit.job.CommandArguments;
import clocksaudit.job.Progress;
import clocksaudit.job.RunOutput;
import clocksaudit.judge.SolverSpec;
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
      description = "A source file to build and audit or, after --, a command with its arguments.")
  List<String> args = new ArrayList<>();

  @Spec private @Nullable CommandSpec spec;

  final Terminal terminal;

  AuditCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  final GivenOptions given() {
    return GivenOptions.of(spec);
  }

  /** The command line as it was typed. */
  final CommandArguments arguments() {
    return given()
        .arguments(
            given().hasDashes() ? Stream.concat(Stream.of("--"), args.stream()).toList() : args);
  }

  final Audit.Result<Report> audit(
      AuditOptions options, SolverSpec solver, Settings settings, Progress progress)
      throws IOException, InterruptedException {
    Audit.Result<Report> result =
        jobOptions
            .audit(options.problem().name(), options, settings, progress, terminal)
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
    return source(args.get(0), given);
  }

  private SolverSpec.External source(String name, GivenOptions given)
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
