package clocksaudit.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import clocksaudit.spark.Interruption;
import java.io.ByteArrayInputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TerminalTest {
  @ParameterizedTest
  @CsvSource({
    "y, true, true",
    "' YES ', true, true",
    "'', true, false",
    "no, true, false",
    "y, false, false"
  })
  void onlyAPersonsYesConfirms(String typed, boolean interactive, boolean confirmed)
      throws Exception {
    StringWriter err = new StringWriter();
    Terminal terminal =
        new Terminal(
            new ByteArrayInputStream(typed.getBytes(UTF_8)),
            new PrintWriter(new StringWriter()),
            new PrintWriter(err),
            interactive,
            new Interruption());
    assertThat(terminal.confirms("Go on?")).isEqualTo(confirmed);
    assertThat(err).hasToString(interactive ? "Go on? [y/N] " : "");
  }
}
