package clocksaudit.program;

import static org.assertj.core.api.Assertions.assertThat;

import clocksaudit.Fixtures;
import clocksaudit.puzzle.Notation;
import clocksaudit.puzzle.Puzzle;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;

/** Real programs, in sh, for a puzzle whose answer a shell can work out. */
final class Shell {
  /** Prints the right answer for its arguments. Each dial has three faces and a move of its own. */
  private static final String ANSWER =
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

  static Program program(
      Path folder, String script, String reads, String writes, boolean stream, double seconds) {
    return new Program(
        List.of("sh", "-c", ANSWER + script),
        folder.toString(),
        Notation.FACES,
        reads,
        writes,
        stream,
        Duration.ofMillis((long) (1000 * seconds)));
  }

  static Fixtures.Outcome audit(int dials, Program program) throws Exception {
    Puzzle puzzle = Fixtures.independent(dials, 3);
    return Fixtures.audit(puzzle, program.open(puzzle, List.of()));
  }

  /** The processes whose ids are in the file and that still run. A zombie has no command. */
  static List<ProcessHandle> survivors(Path pids) throws IOException {
    assertThat(pids).isNotEmptyFile();
    return Files.readAllLines(pids).stream()
        .flatMap(pid -> ProcessHandle.of(Long.parseLong(pid)).stream())
        .filter(process -> process.info().command().isPresent())
        .toList();
  }
}
