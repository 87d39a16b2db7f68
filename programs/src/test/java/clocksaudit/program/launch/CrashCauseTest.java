package clocksaudit.program.launch;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CrashCauseTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
      139 | ~~                                                                        | segmentation fault
      7   | Error: debug text                                                         | exit status 7
      1   | Exception in thread "main" java.util.NoSuchElementException/ at Main.main | NoSuchElementException
      1   | Traceback:/  File "a.py", line 1, in <module>/    x = [][0]/IndexError: x | IndexError
      134 | terminate called after throwing an instance of 'std::out_of_range'        | std::out_of_range
      1   | ==1==ERROR: AddressSanitizer: heap-buffer-overflow on address             | heap-buffer-overflow
      200 | Runtime error 200 at $0000000000400C84                                    | Runtime error 200
      """)
  void namesTheErrorElseTheSignalElseTheStatus(int status, String stderr, String cause) {
    assertThat(CrashCause.of(status, stderr.replace('/', '\n'))).isEqualTo(cause);
  }
}
