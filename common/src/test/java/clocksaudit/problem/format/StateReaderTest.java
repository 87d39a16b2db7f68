package clocksaudit.problem.format;

import static clocksaudit.Fixtures.CLOCKS;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import clocksaudit.text.BadInputException;
import java.io.IOException;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class StateReaderTest {
  private static final long SAMPLE = 0b11_11_00_10_10_10_10_01_10;

  private static List<Long> read(Notation notation, String text) throws IOException {
    StateReader reader =
        new StateReader(
            CLOCKS,
            new PlainFormat(CLOCKS, notation, false),
            "in",
            new StringReader(text),
            value -> " (not " + value + ")");
    List<Long> states = new ArrayList<>();
    for (OptionalLong state = reader.next(); state.isPresent(); state = reader.next()) {
      states.add(state.getAsLong());
    }
    return states;
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "9 9 12 6 6 6 6 3 6 ",
        "9 9 12\n6 6 6\n6 3 6\n",
        "\uFEFF9,9,12\r\n\r\n6;6;6\r\n\t6\t3\t6\r\n",
        "09, 9, 12,\r6 6 6\r6\u00a003 6\r"
      })
  void readsEveryLayoutAlike(String text) throws IOException {
    assertThat(read(Notation.FACES, text + text)).containsExactly(SAMPLE, SAMPLE);
  }

  @Test
  void readsSteps() throws IOException {
    assertThat(read(Notation.STEPS, "3 3 0 2 2 2 2 1 2")).containsExactly(SAMPLE);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
      9 9 12/6 x 6          | in, line 2: found 'x', expected 12, 3, 6 or 9 (not x).
      9 9 12/6 6 6/6 3/     | line 3: the input ends after 8 values. Expected 9
      /                     | line 1: the input ends after 0 values
      3 3 3 3 3 3 3 3/3 3 3 3 3 3 3 3 3 3 | line 2: one state ends and the next starts
      3 3 3 3 3 3 3 3 3 3/3 3 3 3 3 3 3 3 | line 1: one state ends and the next starts
      99999999999999999999  | found '99999999999999999999'
      """)
  void namesTheLineTheTokenAndWhatWasExpected(String text, String message) {
    assertThatThrownBy(() -> read(Notation.FACES, text.replace("/", "\r\n")))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining(message);
  }

  @Test
  void namesTheEncodingAsTheCauseOfUtf16() {
    String misread = new String("9 9 12".getBytes(UTF_16), UTF_8);
    assertThatThrownBy(() -> read(Notation.FACES, misread)).hasMessageContaining("UTF-8");
  }
}
