package clocksaudit.referee.bfs;

import static clocksaudit.Fixtures.CLOCKS;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import clocksaudit.Fixtures;
import clocksaudit.problem.Problem;
import clocksaudit.puzzle.Puzzle;
import clocksaudit.puzzle.PuzzleFile;
import clocksaudit.referee.Distances;
import clocksaudit.text.UnfinishedException;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class CertificateTest {
  private static byte[] table(Puzzle puzzle) {
    Distances distances = Bfs.search(Problem.of(puzzle), reached -> {});
    byte[] table = new byte[(int) puzzle.states()];
    IntStream.range(0, table.length)
        .forEach(state -> table[state] = (byte) Math.min(255, distances.of(state)));
    return table;
  }

  private static void assertRefused(Puzzle puzzle, byte[] table) {
    Distances distances = new DistanceTable(puzzle, table);
    assertThatThrownBy(() -> distances.certify(Problem.of(puzzle), 0, distances.parts()))
        .isInstanceOf(UnfinishedException.class);
  }

  @Test
  void refusesAnyOneWrongDistance() {
    SplittableRandom random = new SplittableRandom(1);
    for (int seed = 0; seed < 60; seed++) {
      Puzzle puzzle =
          seed % 6 == 0
              ? PuzzleFile.load(seed % 12 == 0 ? "sliding-2x3" : "magic-squares")
              : Fixtures.randomPuzzle(seed, 5000, 5000);
      byte[] right = table(puzzle);
      for (int state : new int[] {0, right.length - 1, random.nextInt(right.length)}) {
        for (int wrong : new int[] {0, 1, right[state] + 1, right[state] - 1, -1}) {
          byte[] table = right.clone();
          table[state] = (byte) wrong;
          if (table[state] != right[state]) {
            assertRefused(puzzle, table);
          }
        }
      }
    }
  }

  @Test
  void refusesASearchThatTurnedTheDialsTheWrongWay() {
    assertRefused(Fixtures.independent(1, 4), new byte[] {0, 1, 2, 3});
  }

  @Test
  void refusesATableThatIsOffByOneThroughout() {
    assertRefused(Fixtures.independent(1, 4), new byte[] {1, 4, 3, 2});
  }

  @Test
  void checksJustTheBlocksThatItIsGiven() {
    byte[] table = table(Fixtures.CLOCKS);
    table[3 * 1024 + 1] = 99;
    Distances wrong = new DistanceTable(CLOCKS, table);
    assertThatCode(() -> wrong.certify(Problem.of(CLOCKS), 0, 3)).doesNotThrowAnyException();
    assertThatThrownBy(() -> wrong.certify(Problem.of(CLOCKS), 3, 4))
        .hasMessageContaining("at state 3073");
  }
}
