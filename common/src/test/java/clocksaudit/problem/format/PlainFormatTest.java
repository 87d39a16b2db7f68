package clocksaudit.problem.format;

import static clocksaudit.Fixtures.CLOCKS;
import static org.assertj.core.api.Assertions.assertThat;

import clocksaudit.Fixtures;
import clocksaudit.problem.Problem;
import clocksaudit.puzzle.Answer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PlainFormatTest {
  private static String read(String text, int moves) {
    Answer answer = new Answer();
    Problem.of(Fixtures.independent(moves, 2)).format().read(text, 0, 1, 1, answer);
    return answer.fault() == null ? answer.text() : answer.fault().toString();
  }

  @Test
  void givesTheBoardRowByRowOrOnOneLineInTheChosenNotation() {
    long[] sample = {Fixtures.state(CLOCKS, "9 9 12 6 6 6 6 3 6")};
    assertThat(new PlainFormat(CLOCKS, Notation.FACES, false).input(sample))
        .isEqualTo("9 9 12\n6 6 6\n6 3 6\n");
    assertThat(new PlainFormat(CLOCKS, Notation.STEPS, true).input(sample))
        .isEqualTo("3 3 0 2 2 2 2 1 2\n");
  }

  @ParameterizedTest
  @ValueSource(strings = {"4 5 8 9\n", " 4 5 8 9 ", "4589", "45\t89\r\n\r\n", "\uFEFF4\n5\n8\n9"})
  void whitespaceIsIgnoredAndEachDigitIsAMove(String text) {
    assertThat(read(text, 9)).isEqualTo("4 5 8 9");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      ''           | 9  | ''
      ' ImPossible'| 9  | impossible
      -1           | 9  | impossible
      12 3         | 25 | 12 3
      012          | 25 | 12
      0            | 9  | malformed
      10           | 9  | malformed
      4            | 3  | malformed
      26           | 25 | malformed
      4294967297   | 25 | malformed
      4,5          | 9  | malformed
      -1 1         | 9  | malformed
      impossible!  | 9  | malformed
      """)
  void readsOnlyThisPuzzlesMoves(String text, int moves, String read) {
    assertThat(read(text, moves)).isEqualTo(read);
  }
}
