package clocksaudit.program.language;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import clocksaudit.text.BadInputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LanguageTest {
  private static final String TABLE = "[x]\r\nextensions = ['.X']\r\nrun = 'true'\r\n";

  @TempDir Path conf;

  private List<Language> edited(byte[] file) throws IOException {
    Files.write(conf.resolve("languages.toml"), file);
    System.setProperty("clocks-audit.conf", conf.toString());
    try {
      return Languages.load().all();
    } finally {
      System.clearProperty("clocks-audit.conf");
    }
  }

  @Test
  void aCommentInAnotherEncodingChangesNothing() throws IOException {
    assertThat(edited(("# café\r\n" + TABLE).getBytes(ISO_8859_1)))
        .flatMap(Language::suffixes)
        .containsExactly(".x");
  }

  @Test
  void aFileThatCannotServeIsRefusedWithTheCause() {
    assertThatThrownBy(() -> edited(TABLE.getBytes(UTF_16)))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("UTF-8");
    assertThatThrownBy(() -> edited(new byte[0]))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("no language");
  }
}
