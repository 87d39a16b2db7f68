package clocksaudit.progress;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;

class ProgressTest {
  private static String shown(boolean terminal, long allowedMillis) {
    StringWriter err = new StringWriter();
    AtomicLong now = new AtomicLong();
    try (Progress progress = new Progress(new PrintWriter(err), terminal, now::get)) {
      progress.begin("Judging", 100, allowedMillis);
      for (int second = 1; second <= 25; second++) {
        now.set(1000L * second);
        progress.reach(second);
      }
    }
    return err.toString();
  }

  @Test
  void aTerminalGetsABarThatIsErasedAtTheEnd() {
    assertThat(shown(true, Long.MAX_VALUE))
        .endsWith("Judging [######------------------] 25%, about 75 s left\r\033[K")
        .doesNotContain("\n");
  }

  @Test
  void aTimeBudgetThatEndsFirstSaysHowLongIsLeft() {
    assertThat(shown(false, 40_000))
        .isEqualTo("Judging: 25%, about 30 s left\nJudging: 50%, about 20 s left\n");
  }

  @Test
  void aLogGetsAnOccasionalPlainLine() {
    assertThat(shown(false, Long.MAX_VALUE))
        .isEqualTo("Judging: 10%, about 90 s left\nJudging: 20%, about 80 s left\n");
  }
}
