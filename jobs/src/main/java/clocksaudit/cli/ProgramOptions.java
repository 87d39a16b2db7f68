package clocksaudit.cli;

import clocksaudit.message.BadInputException;
import clocksaudit.program.Program;
import clocksaudit.puzzle.Notation;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The options that describe a user's own solver program. */
final class ProgramOptions {
  static final List<String> NAMES = List.of("--reads", "--writes", "--stream", "--time-limit");

  private static final double MIN_SECONDS = 0.001;
  private static final double MAX_SECONDS = 86_400;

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
      description = "Wall time allowed per state. Default: 5.")
  private double seconds = 5;

  @Parameters(
      paramLabel = "PROGRAM",
      description = "After --, the solver to audit, with its arguments.")
  private List<String> command = new ArrayList<>();

  boolean given() {
    return !command.isEmpty();
  }

  Program program(Notation notation) {
    if (!(seconds >= MIN_SECONDS && seconds <= MAX_SECONDS)) {
      throw new BadInputException("--time-limit must be from 0.001 to 86400 seconds.");
    }
    return new Program(
        command,
        Path.of("").toAbsolutePath().toString(),
        notation,
        reads,
        writes,
        stream,
        Duration.ofMillis(Math.round(1000 * seconds)));
  }
}
