package clocksaudit.referee.bfs;

import static org.assertj.core.api.Assertions.assertThat;

import clocksaudit.Fixtures;
import clocksaudit.order.StateSpace;
import clocksaudit.problem.Problem;
import clocksaudit.puzzle.DialPuzzle;
import clocksaudit.puzzle.PuzzleFile;
import clocksaudit.referee.Distances;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class BfsTest {
  private static List<Long> statesByLength(DialPuzzle puzzle) {
    Distances distances = Fixtures.distances(puzzle);
    long[] counts = new long[Distances.UNSOLVABLE + 1];
    LongStream.range(0, puzzle.states()).forEach(state -> counts[distances.of(state)]++);
    return LongStream.of(counts).takeWhile(count -> count > 0).boxed().toList();
  }

  @Test
  void clocksHasThePublishedTable() {
    assertThat(statesByLength(Fixtures.CLOCKS))
        .map(Long::intValue)
        .containsExactly(
            1, 9, 45, 165, 486, 1206, 2598, 4950, 8451, 13051, 18351, 23607, 27876, 30276, 30276,
            27876, 23607, 18351, 13051, 8451, 4950, 2598, 1206, 486, 165, 45, 9, 1);
  }

  @Test
  void merlinHasTheBinomials() {
    assertThat(statesByLength((DialPuzzle) PuzzleFile.load("merlin")))
        .map(Long::intValue)
        .containsExactly(1, 9, 36, 84, 126, 126, 84, 36, 9, 1);
  }

  @Test
  @Tag("large")
  void lightsOutHasThePublishedTable() {
    assertThat(statesByLength((DialPuzzle) PuzzleFile.load("lights-out-5x5")))
        .map(Long::intValue)
        .containsExactly(
            1, 25, 300, 2300, 12650, 53130, 176176, 467104, 982335, 1596279, 1935294, 1684446,
            1004934, 383670, 82614, 7350);
  }

  @Test
  @Tag("large")
  void distancesGoAbove127() {
    DialPuzzle puzzle = Fixtures.independent(6, 24);
    assertThat(Fixtures.distances(puzzle).of(Fixtures.state(puzzle, "1 1 1 1 1 1"))).isEqualTo(138);
  }

  @Test
  void needsTwoBitsForEachStateOfTwoFaces() {
    assertThat(Bfs.workingBytes(PuzzleFile.load("lights-out-5x6"))).isEqualTo(256 << 20);
  }

  @Test
  void reportsTheStatesReachedAfterEachLevel() {
    List<Long> reached = new ArrayList<>();
    Bfs.search(Problem.of(Fixtures.independent(3, 2)), reached::add);
    assertThat(reached).containsExactly(1L, 4L, 7L, 8L);
  }

  @Test
  void passesItsCertificateOnPuzzlesOfManyRows() {
    for (int seed = 0; seed < 40; seed++) {
      Problem problem = Fixtures.randomProblem(seed, 600_000, Integer.MAX_VALUE);
      Distances distances = Fixtures.distances(problem);
      distances.certify(problem, 0, distances.parts());
      assertThat(distances.solvableStates())
          .isEqualTo(new StateSpace(problem).numbering().solvable());
    }
  }
}
