package clocksaudit.analysis;

import static org.assertj.core.api.Assertions.assertThat;

import clocksaudit.problem.Problem;
import clocksaudit.puzzle.PuzzleFile;
import clocksaudit.tally.Trait;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SentencesTest {
  private static String explain(List<Integer> judgedLengths, Condition... conditions) {
    return new Sentences(Problem.of(PuzzleFile.load("clocks")))
        .of(new Diagnosis(50, new Diagnosis.Group(List.of(conditions), 500L), judgedLengths));
  }

  @Test
  void namesDialsByTheirFacesAndMovesInOnePhrase() {
    assertThat(
            explain(
                List.of(),
                new Condition(Trait.cell(6), List.of(2, 3)),
                new Condition(Trait.move(0), List.of(1)),
                new Condition(Trait.move(8), List.of(0))))
        .isEqualTo(
            "Every failing board has dial G at 6 or 9, a right answer that uses move 1 once and move 9 not at all."
                + " Of the 500 such boards that were tried, 50 fail (10%).");
  }

  @ParameterizedTest
  @CsvSource({
    "14 15 22 27, 14 or more moves",
    "14 15, 14 to 15 moves",
    "1, 1 move",
    "1 14, 1 or 14 moves",
    "27, 27 moves"
  })
  void aLengthThatWasNeverJudgedLeavesNoGap(String failing, String words) {
    Condition lengths =
        new Condition(Trait.LENGTH, Stream.of(failing.split(" ")).map(Integer::valueOf).toList());
    assertThat(explain(List.of(0, 1, 13, 14, 15, 22, 27), lengths))
        .contains("has a right answer of " + words + ".");
  }
}
