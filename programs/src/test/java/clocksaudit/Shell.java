package clocksaudit;

import static org.assertj.core.api.Assertions.assertThat;

import clocksaudit.judge.StopLimits;
import clocksaudit.problem.Channels;
import clocksaudit.problem.Problem;
import clocksaudit.problem.format.Notation;
import clocksaudit.problem.format.PlainFormat;
import clocksaudit.program.command.Command;
import clocksaudit.puzzle.DialPuzzle;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;

/** Real programs, in sh, for a puzzle whose answer a shell can work out. */
public final class Shell {
  /** Prints the right answer for its arguments. Each dial has three faces and a move of its own. */
  public static final String ANSWER =
      """
      answer() {
        moves= move=0
        for face; do
          move=$((move + 1))
          case $face in 1) moves="$moves $move $move" ;; 2) moves="$moves $move" ;; esac
        done
        echo $moves
      }
      """;

  private Shell() {}

  /** A program, and how it is talked to. */
  public record Script(Programs.Subject subject, Channels channels, boolean stream) {
    public Problem problem(int dials) {
      DialPuzzle puzzle = Fixtures.independent(dials, 3);
      return Problem.of(puzzle)
          .with(new PlainFormat(puzzle, Notation.FACES, stream))
          .with(channels);
    }
  }

  public static Script program(
      Path folder, String script, String reads, String writes, boolean stream, double seconds)
      throws Exception {
    return new Script(
        command(folder, seconds, null, "sh", "-c", ANSWER + script),
        new Channels(reads, writes),
        stream);
  }

  public static Programs.Subject command(
      Path folder, double seconds, Integer memoryMib, String... words) throws Exception {
    return new Programs.Subject(
        Command.of(List.of(words), folder, memoryMib, List.of()),
        Duration.ofMillis((long) (1000 * seconds)),
        false);
  }

  public static Fixtures.Outcome audit(int dials, Script script) throws Exception {
    return Programs.audit(
        script.problem(dials), script.subject(), StopLimits.UNLIMITED, StopLimits.NONE);
  }

  /** The processes whose ids are in the file and that still run. A zombie has no command. */
  public static List<ProcessHandle> survivors(Path pids) throws IOException {
    assertThat(pids).isNotEmptyFile();
    return Files.readAllLines(pids).stream()
        .flatMap(pid -> ProcessHandle.of(Long.parseLong(pid)).stream())
        .filter(process -> process.info().command().isPresent())
        .toList();
  }
}
