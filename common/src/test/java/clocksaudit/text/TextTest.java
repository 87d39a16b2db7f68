package clocksaudit.text;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TextTest {
  @Test
  void spellsOutWhatATerminalWouldObey() {
    assertThat(Text.printable("a\033[2J\r\n\u009b\u202e é"))
        .isEqualTo("a\\x1b[2J\\x0d\\n\\x9b\\u202e é");
  }

  @Test
  void aReasonIsOneSafeLineThatASentenceCanEndWith() {
    assertThat(
            Text.reason(new IllegalStateException(new IOException("No \033[2Jroom.\nat line 2"))))
        .isEqualTo("No \\x1b[2Jroom");
    assertThat(Text.reason(new IOException("x".repeat(9999)))).hasSize(403);
  }

  @Test
  void neverCutsACharacterInHalf() {
    assertThat(Text.head("a😀b", 2)).isEqualTo("a");
    assertThat(Text.brief("abcdef", 3)).isEqualTo("abc...");
  }

  @ParameterizedTest
  @CsvSource({"0,0%", "1,<1%", "2500,25%", "9999,>99%", "10000,100%"})
  void keepsNoneAndAllForJustThat(int part, String shown) {
    assertThat(Text.percent(part, 10_000)).isEqualTo(shown);
  }

  @Test
  void widthCountsTerminalColumns() {
    assertThat(Stream.of("ab", "作业.c", "e\u0301").map(Text::width)).containsExactly(2, 6, 1);
  }
}
