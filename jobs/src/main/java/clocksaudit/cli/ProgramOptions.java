package clocksaudit.cli;

import clocksaudit.problem.Channels;
import clocksaudit.problem.Problem;
import clocksaudit.program.command.Command;
import clocksaudit.program.launch.Sandbox;
import clocksaudit.solvers.ProgramSettings;
import clocksaudit.solvers.ProgramSolver;
import clocksaudit.spark.Settings;
import clocksaudit.text.BadInputException;
import clocksaudit.text.Text;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that say how a user's program is run. */
final class ProgramOptions {
  static final List<String> NAMES =
      List.of("--reads", "--writes", "--stream", "--time-limit", "--memory-limit");

  static final List<String> FOR_SOURCES =
      List.of("--sanitize", "--cold", "--no-sandbox", "--harness", "--given", "--entry");

  private static final double MIN_SECONDS = 0.001;
  private static final double MAX_SECONDS = 86_400;
  private static final int MIN_MIB = 4;
  private static final int MAX_MIB = 1 << 20;

  @Option(
      names = "--reads",
      paramLabel = "NAME",
      description = "The program reads this file, not stdin.")
  private @Nullable String reads;

  @Option(
      names = "--writes",
      paramLabel = "NAME",
      description = "The program writes this file; its stdout is ignored.")
  private @Nullable String writes;

  @Option(
      names = "--stream",
      description = "One process answers many states: a line in, a line out.")
  private boolean stream;

  @Option(
      names = "--time-limit",
      paramLabel = "SECONDS",
      description = "The time allowed for each state, not counting waits for a core. Default: 5.")
  private double seconds = (double) ProgramSettings.DEFAULT.timeLimit().toSeconds();

  @Option(
      names = "--memory-limit",
      paramLabel = "MIB",
      description =
          "The most memory that a run may use. Default: 2048 for a source, none for a command.")
  private @Nullable Integer memoryMib;

  @Option(
      names = "--sanitize",
      description = "Build C and C++ with address and undefined-behaviour checks.")
  private boolean sanitize;

  @Option(names = "--cold", description = "Start every run of a source as a new process.")
  private boolean cold;

  @Option(names = "--no-sandbox", description = "Build and run a source with your own rights.")
  private boolean noSandbox;

  @Option(
      names = "--harness",
      paramLabel = "PATH",
      description =
          "A teacher's file or folder that is built with each source, and may call its code.")
  private @Nullable String harness;

  @Option(
      names = "--given",
      paramLabel = "NAME",
      description = "This file of the harness replaces the students' copies of it; repeatable.")
  private List<String> given = new ArrayList<>();

  @Option(
      names = "--entry",
      paramLabel = "NAME",
      description =
          "The file to grade, in any folder of the work; repeatable, and the first name found is used.")
  private List<String> entries = new ArrayList<>();

  /** Replaces the name of the harness with its path. */
  void locateHarness(DriverFiles files) {
    harness = harness == null ? null : files.locate(harness);
  }

  /** Checks the options, and gives the problem the files that they name. */
  Problem applyTo(Problem problem) {
    BadInputException.require(
        seconds >= MIN_SECONDS && seconds <= MAX_SECONDS,
        "--time-limit must be from 0.001 to 86400 seconds.");
    BadInputException.require(
        memoryMib == null || (memoryMib >= MIN_MIB && memoryMib <= MAX_MIB),
        "--memory-limit must be from %s to %s MiB.".formatted(MIN_MIB, MAX_MIB));
    BadInputException.require(
        !stream || (reads == null && writes == null),
        "--stream uses stdin and stdout, so it does not combine with --reads or --writes.");
    BadInputException.require(
        given.isEmpty() || harness != null, "--given is for a file of --harness.");
    Channels channels =
        new Channels(
            fileName("--reads", reads, problem.channels().reads()),
            fileName("--writes", writes, problem.channels().writes()));
    BadInputException.require(
        !channels.shareAFile(), "--reads and --writes must name different files.");
    return problem.with(channels);
  }

  private static @Nullable String fileName(
      String option, @Nullable String name, @Nullable String otherwise) {
    if (name != null && !Channels.isBareName(name)) {
      throw new BadInputException(
          "%s takes a bare file name, such as clocks.in, not %s."
              .formatted(option, Text.quote(name)));
    }
    return name == null ? otherwise : name;
  }

  ProgramSolver command(List<String> args, Settings settings)
      throws IOException, InterruptedException {
    List<Path> shipped = settings.shippedFromHere();
    Command command = Command.of(args, Path.of("").toAbsolutePath(), memoryMib, shipped);
    // On a cluster, or among the files that are sent along, it may be where only executors find it.
    if (settings.isLocal() && settings.shippedNames().isEmpty()) {
      command.checkStarts();
    }
    return new ProgramSolver(command, timeLimit(), false);
  }

  /** Refuses to run a source without the sandbox, unless the user allows that. */
  void requireSandbox(Terminal terminal, boolean mayAsk) throws IOException, InterruptedException {
    if (noSandbox || Sandbox.works()) {
      return;
    }
    String obstacle = Sandbox.obstacle().orElseThrow();
    String question =
        "There is no sandbox here, so the program could read or delete your files. Run it anyway?";
    if (!(mayAsk && terminal.confirms(obstacle + "\n" + question))) {
      throw new BadInputException(
          "There is no sandbox here. To run sources with your own rights, give --no-sandbox.",
          obstacle);
    }
  }

  ProgramSettings settings() {
    return new ProgramSettings(
        timeLimit(), memoryMib, sanitize, cold, noSandbox, harness, given, entries);
  }

  Duration timeLimit() {
    return Duration.ofMillis(Math.round(1000 * seconds));
  }
}
