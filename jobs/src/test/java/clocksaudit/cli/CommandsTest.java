package clocksaudit.cli;

import static org.assertj.core.api.Assertions.assertThat;

import clocksaudit.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CommandsTest {
  @TempDir Path folder;

  @Test
  void solvePrintsALineForEachStateOfAFile() throws IOException {
    Path file =
        Files.writeString(
            folder.resolve("clocks.in"),
            "\uFEFF9 9 12\r\n6 6 6\r\n6 3 6\r\n\r\n" + "12,".repeat(9));
    assertThat(Cli.run("solve", file)).isEqualTo(new Cli(0, "4 5 8 9\n\n", ""));
  }

  @Test
  void solveTakesAnyPuzzleSolverAndNotationFromStdin() {
    assertThat(
            Cli.piped(
                    "3 3 0 2 2 2 2 1 2", "solve", "--notation", "steps", "--solver", "brute-force")
                .out())
        .isEqualTo("4 5 8 9\n");
    assertThat(Cli.piped("1" + " 0".repeat(24), "solve", "--puzzle", "lights-out-5x5").out())
        .isEqualTo("impossible\n");
  }

  @Test
  void solvePrintsNoAnswerForABadFile() {
    Cli.piped("9 9 12 6 6 6 6 3 6\n9 \033[2J", "solve").assertRefused(2, "line 2", "'\\x1b[2J'");
    Cli.run("solve", folder.resolve("missing")).assertRefused(2, "no such file");
  }

  @Test
  void describePrintsTheBoardAndTheKeys() {
    assertThat(Cli.run("describe").out())
        .contains("262,144", "  D E F\n", "   1       83200  ABDE\n");
    assertThat(Cli.run("describe", "--puzzle", "lights-out-5x6").out())
        .contains("  25 26 27 28 29 30\n", "  24 29 30\n");
  }

  @Test
  void helpAndVersionSucceed() {
    assertThat(Cli.run("--help").assertStatus(0).out())
        .contains("run", "solve", "describe", "show");
    assertThat(Cli.run("run", "--help").assertStatus(0).out()).contains("--stop-after");
    assertThat(Cli.run("--version").assertStatus(0).out())
        .matches("clocks-audit \\d+\\.\\d+\\.\\d+\\s+");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      --solver magic                   | takes enumeration, brute-force or deepening, not 'magic'
      --notation steps                 | --notation is for programs
      --conf spark.files=missing.txt   | missing.txt to send with the job
      --puzzle lights-out-5x6 --sample 31 | 32 edge states
      --puzzle lights-out-5x6 -- ./typo | Cannot start './typo'
      --time-budget 0                  | such as 30s
      --time-budget soon               | such as 30s
      --memory-limit 0 -- true         | --memory-limit
      --recheck nowhere -- true        | no such folder
      --bogus                          | --bogus
      --slices 0                       | --slices must be from 1
      --sample 20 --slices 21          | from 1 to 20
      --sample 0                       | --sample
      --sample 10                      | 11 edge states
      --stop-after 0                   | --stop-after
      --stream                         | is for programs
      --                               | Name a program
      --solver deepening -- true       | not both
      --stream --reads a -- true       | does not combine
      --writes ../a -- true            | bare file name
      --reads a --writes a -- true     | different files
      --time-limit 0 -- true           | --time-limit
      --time-limit NaN -- true         | --time-limit
      -- ./no-such-program             | Cannot start
      --master nonsense                | --master
      --conf spark.task.cpus=many      | spark.task.cpus
      --puzzle nonsense                | lights-out-5x5
      --puzzle lights-out-5x6 --referee bfs | --conf spark.driver.memory=5g
      --puzzle lights-out-6x6 --referee bfs | 68,719,476,736 states, where BFS holds 1,073,741,824
      --puzzle lights-out-7x7          | Use --sample or --time-budget
      --problem poj-1753 --stream -- true | --stream does not combine with --problem
      --problem nonsense               | poj-1753
      --cold -- true                   | is for a source file
      pom.xml                          | put it after --
      missing.c                        | There is no file or folder 'missing.c'
      --sanitize ../examples/clocks.py | --sanitize is for C and C++
      --puzzle lights-out-5x5 --solver deepening | --sample
      --puzzle lights-out-5x5 --master spark://127.0.0.1:1 --conf spark.executor.memory=480m | spark.executor.memory=1g
      """)
  void badUsageGetsOneLineAndChangesNothing(String args, String message) {
    Cli.run("run", "--output", folder.resolve("new/report"), List.of(args.split(" ")))
        .assertRefused(2, message);
    assertThat(folder).isEmptyDirectory();
  }

  @Test
  void solveSuggestsTheOtherNotation() {
    Cli.piped("3 3 0", "solve")
        .assertRefused(
            2, "expected 12, 3, 6 or 9 (faces). If the values are steps, use --notation steps");
  }

  @Test
  void describeShowsAProblemsSampleWhichSolveAnswersAlike() {
    String[] parts =
        Cli.run("describe", "--problem", "acwing-95")
            .assertStatus(0)
            .out()
            .split("Sample (in|out)put, std(in|out):\n", -1);
    assertThat(parts[2])
        .isEqualTo("3\n-1\n")
        .isEqualTo(Cli.piped(parts[1], "solve", "--problem", "acwing-95").out());
  }

  @Test
  void aPuzzleThatNoRefereeCanJudgeIsRefusedWithBothFigures() throws IOException {
    String moves =
        IntStream.range(0, 60)
            .mapToObj(move -> move < 40 ? List.of(move + 1) : List.of(1, move - 38))
            .toList()
            .toString();
    Path puzzle =
        Files.writeString(
            folder.resolve("p.toml"), "name='p'\nrows=5\ncolumns=8\nfaces=[0,1]\nmoves=" + moves);
    Cli.run("run", "--puzzle", puzzle, "--sample", 99)
        .assertRefused(2, "1,099,511,627,776 states", "1,048,576 combinations of moves");
  }

  @Test
  void aCommandIsNeeded() {
    Cli.run().assertRefused(2, "--help");
  }
}
