package clocksaudit.job;

import static clocksaudit.DuckDb.query;
import static org.assertj.core.api.Assertions.assertThat;

import clocksaudit.Cli;
import clocksaudit.puzzle.Puzzle;
import clocksaudit.puzzle.Puzzles;
import clocksaudit.referee.Distances;
import clocksaudit.slice.Slice;
import clocksaudit.solver.BuiltIn;
import clocksaudit.solver.Entrant;
import clocksaudit.solver.Session;
import clocksaudit.solver.Solver;
import clocksaudit.solver.SolverSession;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The audit must be able to fail. */
class PlantedFaultsTest {
  private static final int SAMPLE = 0b11_11_00_10_10_10_10_01_10;

  @TempDir Path folder;

  /** A right solver, except for what it says of one state. */
  private record Planted(int state, String says) implements Entrant {
    @Override
    public String label() {
      return "planted";
    }

    @Override
    public long statesPerSlice(Puzzle puzzle, Duration perEdgeState) {
      return 50_000;
    }

    @Override
    public Session open(Puzzle puzzle, List<Path> shipped) {
      Solver right = BuiltIn.ENUMERATION.solver(puzzle);
      return new SolverSession(
          (asked, answer) -> {
            switch (asked == state ? says : "right") {
              case "right" -> right.solve(asked, answer);
              case "throw" -> throw new IllegalStateException("planted");
              case "no memory" -> throw new OutOfMemoryError("planted");
              case "impossible" -> answer.setImpossible();
              default ->
                  Stream.of(says.split(" "))
                      .forEach(move -> answer.add(Integer.parseInt(move) - 1, 1));
            }
          });
    }
  }

  private Cli audit(int state, String says, Object... options) {
    Seams seams =
        new Seams() {
          @Override
          public Entrant solver(Entrant solver) {
            return new Planted(state, says);
          }
        };
    return Cli.planted(seams, "run", "--output", report(), List.of(options));
  }

  private Path report() {
    return folder.resolve("report");
  }

  @ParameterizedTest
  @CsvSource({
    "throw, crashed",
    "4 5 8 10, malformed",
    "impossible, missed_solution",
    "4 5 8 8, wrong_answer",
    "1 1 1 1 4 5 8 9, not_shortest",
    "4 5 9 8, not_lowest"
  })
  void aSolverThatIsWrongOnOneStateFailsOnThatStateAlone(String says, String kind)
      throws Exception {
    Cli run = audit(SAMPLE, says).assertStatus(1);
    assertThat(run.out())
        .startsWith("FAILED  1 mismatch in all 262,144")
        .contains("   9  9 12\n   6  6  6\n", "too few");
    assertThat(
            query(
                report(),
                "select state, dials, kind, bfs_distance, expected, actual from {mismatches}"))
        .containsExactly(
            SAMPLE
                + "|9 9 12 6 6 6 6 3 6|"
                + kind
                + "|4|4 5 8 9|"
                + (says.equals("throw") ? null : says));
    assertThat(
            query(report(), "select passed, complete, digest = '384fef53eb14612e' from {summary}"))
        .containsExactly("false|true|false");
    assertThat(report().resolve("cases/" + SAMPLE + ".in")).hasContent("9 9 12\n6 6 6\n6 3 6\n");
    assertThat(report().resolve("cases/" + SAMPLE + ".ans")).hasContent("4 5 8 9\n");
    assertThat(Cli.run("show", report())).isEqualTo(new Cli(1, run.out(), ""));
  }

  @Test
  void aShortestAnswerThatIsNotTheLowestPassesOnlyWithAnyShortest() throws Exception {
    // Cells 2 3 5 8 9 12 14 15 together change nothing, so each half of them does the same.
    Puzzle lights = Puzzles.load("lights-out-4x4");
    int state =
        IntStream.of(9, 12, 14, 15).map(move -> lights.key(move - 1)).reduce(0, (a, b) -> a ^ b);
    audit(state, "9 12 14 15", "--puzzle", lights.name()).assertStatus(1);
    assertThat(query(report(), "select state, kind from {mismatches}"))
        .containsExactly(state + "|not_lowest");
    audit(state, "9 12 14 15", "--puzzle", lights.name(), "--any-shortest", "--overwrite")
        .assertStatus(0);
  }

  @Test
  void movesForAnUnsolvableStateAreAWrongAnswer() throws Exception {
    audit(2, "1", "--puzzle", "lights-out-4x4").assertStatus(1);
    assertThat(query(report(), "select state, kind, bfs_distance, expected from {mismatches}"))
        .containsExactly("2|wrong_answer|null|impossible");
  }

  @Test
  void runningOutOfMemoryIsNoVerdict() {
    audit(SAMPLE, "no memory").assertRefused(3, "Out of memory");
    assertThat(folder).isEmptyDirectory();
  }

  @Test
  void aWrongDistanceEndsEvenASampleThatWouldNeverMeetIt() {
    Seams seams =
        new Seams() {
          @Override
          public Distances distances(Distances right) {
            byte[] table = new byte[1 << 18];
            IntStream.range(0, table.length)
                .forEach(
                    state -> table[state] = (byte) (right.of(state) + (state == SAMPLE ? 1 : 0)));
            return new Distances(table);
          }
        };
    Cli.planted(seams, "run", "--output", report(), "--sample", 11)
        .assertRefused(3, "BFS distances");
    assertThat(folder).isEmptyDirectory();
  }

  @ParameterizedTest
  @ValueSource(strings = {"0 1 3", "0 1 1 2 3", "0 1 1 3"})
  void aLostOrDoubledSliceLeavesTheEarlierReportAsItWas(String numbers) throws Exception {
    Cli.run("run", "--output", report(), "--puzzle", "merlin").assertStatus(0);
    Seams seams =
        new Seams() {
          @Override
          public List<Slice> slices(List<Slice> slices) {
            return Stream.of(numbers.split(" "))
                .map(number -> slices.get(Integer.parseInt(number)))
                .toList();
          }
        };
    Cli.planted(seams, "run", "--output", report(), "--overwrite", "--slices", 4)
        .assertRefused(3, "coverage");
    assertThat(Cli.run("show", report()).assertStatus(0).out()).contains("merlin");
    assertThat(folder.toFile().list()).containsExactly("report");
  }
}
