package clocksaudit.puzzle;

import static org.assertj.core.api.Assertions.assertThat;

import clocksaudit.problem.format.BoardLine;
import clocksaudit.problem.format.Notation;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DialGroupsTest {
  @ParameterizedTest
  @CsvSource({"1, 2", "9, 4", "11, 2", "30, 2", "62, 2", "7, 3", "13, 5", "5, 24"})
  void boardsAndCountsAreThoseOfOneDialAtATime(int dials, int faces) {
    Puzzle puzzle =
        new DialPuzzle(
            "p",
            1,
            dials,
            IntStream.range(0, faces).map(face -> 7 - 1000003 * face).boxed().toList(),
            List.of(List.of(0)));
    long[] states = new SplittableRandom(dials).longs(500, 0, puzzle.states()).toArray();
    BoardLine line = new BoardLine(puzzle);
    for (long state : states) {
      assertThat(line.of(state)).isEqualTo(Notation.FACES.line(puzzle, state));
    }
    CellCounter byGroups = puzzle.newCellCounter();
    CellCounter byBoards = CellCounter.ofBoards(puzzle);
    byGroups.add(states, 499);
    byBoards.add(states, 499);
    assertThat(byGroups.counts()).isDeepEqualTo(byBoards.counts());
    assertThat(LongStream.of(byGroups.counts()[0]).sum()).isEqualTo(499);
  }
}
