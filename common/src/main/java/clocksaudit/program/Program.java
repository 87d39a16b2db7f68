package clocksaudit.program;

import static java.util.stream.Collectors.joining;

import clocksaudit.message.BadInputException;
import clocksaudit.message.Text;
import clocksaudit.puzzle.Kind;
import clocksaudit.puzzle.Notation;
import clocksaudit.puzzle.Puzzle;
import clocksaudit.solver.Entrant;
import clocksaudit.solver.Session;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A user's command, and how to talk to it.
 *
 * @param folder where the user typed the command
 * @param reads the name of its input file, or null for stdin
 * @param writes the name of its answer file, or null for stdout
 */
public record Program(
    List<String> command,
    String folder,
    Notation notation,
    @Nullable String reads,
    @Nullable String writes,
    boolean stream,
    Duration timeLimit)
    implements Entrant {
  private static final Duration SLICE_TIME = Duration.ofSeconds(2);

  public Program {
    command = List.copyOf(command);
    checkFileName("--reads", reads);
    checkFileName("--writes", writes);
    if (stream && (reads != null || writes != null)) {
      throw new BadInputException(
          "--stream uses stdin and stdout, so it does not combine with --reads or --writes.");
    }
    if (reads != null && reads.equalsIgnoreCase(writes)) {
      throw new BadInputException("--reads and --writes must name different files.");
    }
  }

  private static void checkFileName(String option, @Nullable String name) {
    if (name != null && (!name.matches("[^/\\\\\\p{Cntrl}]{1,255}") || name.matches("\\.\\.?"))) {
      throw new BadInputException(
          "%s takes a bare file name, such as clocks.in, not %s."
              .formatted(option, Text.quote(name)));
    }
  }

  @Override
  public String label() {
    return command.stream()
        .map(word -> word.matches("[^\\s']+") ? word : "'" + word.replace("'", "'\\''") + "'")
        .collect(joining(" "));
  }

  @Override
  public Session open(Puzzle puzzle, List<Path> shipped) throws IOException {
    Launcher launcher = Launcher.open(this, shipped);
    return stream
        ? new StreamSession(puzzle, this, launcher)
        : new ProcessSession(puzzle, this, launcher);
  }

  @Override
  public long statesPerSlice(Puzzle puzzle, Duration perEdgeState) {
    long affordable = SLICE_TIME.toNanos() / Math.max(1, perEdgeState.toNanos());
    return stream ? Session.STATES_PER_BLOCK : Math.max(16, Math.min(affordable, 1024));
  }

  @Override
  public String input(Puzzle puzzle, int state) {
    return (stream ? notation.line(puzzle, state) : notation.board(puzzle, state)) + "\n";
  }

  @Override
  public String advice(Kind kind, @Nullable String actual) {
    String values =
        "it reads %s, not %s: use --notation %s"
            .formatted(notation.other(), notation, notation.other());
    String input =
        reads == null
            ? "it reads a file, not stdin: name it with --reads"
            : "it does not read %s: check --reads".formatted(reads);
    String output =
        writes == null
            ? "it writes a file, not stdout: name it with --writes"
            : "it does not write %s: check --writes".formatted(writes);
    List<String> causes;
    if (kind == Kind.CRASHED || kind == Kind.TIMED_OUT) {
      causes = List.of(input, values, output);
    } else if (actual == null || actual.isEmpty() || kind == Kind.MALFORMED) {
      causes = List.of(output, input, values);
    } else {
      causes = List.of(values, input, output);
    }
    return "Likely cause: %s. Or %s. Or %s.".formatted(causes.get(0), causes.get(1), causes.get(2));
  }
}
