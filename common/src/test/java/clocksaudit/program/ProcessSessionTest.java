package clocksaudit.program;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import clocksaudit.Fixtures;
import clocksaudit.message.BadInputException;
import clocksaudit.puzzle.Notation;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(120)
class ProcessSessionTest {
  @TempDir Path folder;

  /** Audits a right program that does this first on the state "1 2". */
  private Fixtures.Outcome doing(String mischief, double seconds) throws Exception {
    String script =
        "read state; if [ \"$state\" = '1 2' ]; then\n" + mischief + "\nfi; answer $state";
    return Shell.audit(2, Shell.program(folder, script, null, null, false, seconds));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      answer $state; echo last words >&2; exit 7 | crashed | exit status 7; stderr: last words
      kill -SEGV $$          | crashed         | signal 11, SIGSEGV
      echo 0; exit           | malformed       | ''
      printf "\\377\\376"    | malformed       | ''
      echo -1; exit          | missed_solution | ''
      echo why >&2; exit     | wrong_answer    | stderr: why
      echo 1 1 1             | not_shortest    | ''
      echo 2 1 1; exit       | not_lowest      | ''
      yes 1                  | too_much_output | 1 MiB
      """)
  void namesTheFaultOfJustThatState(String mischief, String kind, String detail) throws Exception {
    Fixtures.Outcome outcome = doing(mischief, 30);
    assertThat(outcome.blamed()).containsExactly("1 2: " + kind);
    assertThat(outcome.mismatches.get(0).detail()).contains(detail);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "sleep 600",
        "while :; do :; done",
        "yes >&2",
        "exec >&- 2>&-; sleep 600",
        "trap '' TERM; sleep 600"
      })
  void aTimeOutIsConfirmedByASecondRun(String mischief) throws Exception {
    assertThat(doing("echo $$ >> pids; " + mischief, 0.5).blamed())
        .containsExactly("1 2: timed_out");
    assertThat(Files.readAllLines(folder.resolve("pids"))).hasSize(2);
    assertThat(Shell.survivors(folder.resolve("pids"))).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "kill -SEGV $$, crashed",
    "exit 1, crashed",
    "echo 0, malformed",
    "echo 1 1 1, not_shortest"
  })
  void catchesWhatPublishedSolutionsDoWithTheSolvedState(String habit, String kind)
      throws Exception {
    String script =
        "read state; if [ \"$state\" = '0 0' ]; then " + habit + "; else answer $state; fi";
    assertThat(Shell.audit(2, Shell.program(folder, script, null, null, false, 30)).blamed())
        .containsExactly("0 0: " + kind);
  }

  @Test
  void oneSlowRunIsNoFault() throws Exception {
    assertThat(doing("mkdir once && sleep 600", 0.5).blamed()).isEmpty();
  }

  @Test
  void heavyDebugTextIsNoFault() throws Exception {
    assertThat(doing("head -c 200000000 /dev/zero >&2", 30).blamed()).isEmpty();
  }

  @Test
  void oneMebibyteIsTheMostThatAnAnswerMayBe() throws Exception {
    String pad = "head -c %d /dev/zero | tr '\\0' ' '";
    assertThat(doing(pad.formatted((1 << 20) - 6), 30).blamed()).isEmpty();
    assertThat(doing(pad.formatted((1 << 20) - 5), 30).blamed())
        .containsExactly("1 2: too_much_output");
  }

  @ParameterizedTest
  @EnabledOnOs(OS.LINUX)
  @ValueSource(strings = {"sleep 600", "yes >&2", "setsid sleep 600", "env -i sleep 600"})
  void aChildThatHoldsThePipesIsNoFaultAndIsEnded(String child) throws Exception {
    assertThat(doing("(" + child + " & echo $! >> pids); sleep 0.05", 30).blamed()).isEmpty();
    assertThat(Shell.survivors(folder.resolve("pids"))).isEmpty();
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void aProgramThatKillsItsGroupKillsOnlyItself() throws Exception {
    assertThat(doing("kill 0", 30).blamed()).containsExactly("1 2: crashed");
  }

  @Test
  void aProgramNeedNotReadItsInput() throws Exception {
    assertThat(Shell.audit(1, Shell.program(folder, "echo 1", null, null, false, 30)).blamed())
        .containsExactly("0: wrong_answer", "1: wrong_answer");
  }

  @Test
  void givesTheBoardRowByRowInTheChosenNotation() {
    int sample = Fixtures.state(Fixtures.CLOCKS, "9 9 12 6 6 6 6 3 6");
    assertThat(
            new Program(List.of("x"), ".", Notation.FACES, null, null, false, Duration.ZERO)
                .input(Fixtures.CLOCKS, sample))
        .isEqualTo("9 9 12\n6 6 6\n6 3 6\n");
    assertThat(
            new Program(List.of("x"), ".", Notation.STEPS, null, null, true, Duration.ZERO)
                .input(Fixtures.CLOCKS, sample))
        .isEqualTo("3 3 0 2 2 2 2 1 2\n");
  }

  @ParameterizedTest
  @CsvSource({
    "./missing, no such file",
    "./plain, not an executable",
    "plain, write ./plain",
    "./windows, CRLF"
  })
  void aProgramThatCannotStartIsBadInput(String name, String reason) throws Exception {
    Files.writeString(folder.resolve("plain"), "echo");
    assertThat(
            Files.writeString(folder.resolve("windows"), "#!/bin/sh\r\necho\r\n")
                .toFile()
                .setExecutable(true))
        .isTrue();
    Program program =
        new Program(
            List.of(name),
            folder.toString(),
            Notation.FACES,
            null,
            null,
            false,
            Duration.ofSeconds(30));
    assertThatThrownBy(() -> Shell.audit(1, program))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining(reason);
  }

  @Test
  void aCancelledRunIsNoMismatchAndIsEnded() throws Exception {
    Path pids = folder.resolve("pids");
    CompletableFuture<Exception> ending = new CompletableFuture<>();
    Thread task =
        new Thread(
            () -> {
              try {
                doing("echo $$ > pid; mv pid pids; exec sleep 600", 600);
              } catch (Exception e) {
                ending.complete(e);
              }
            });
    task.start();
    while (!Files.exists(pids)) {
      Thread.sleep(10);
    }
    task.interrupt();
    assertThat(ending.get()).isInstanceOf(InterruptedException.class);
    assertThat(Shell.survivors(pids)).isEmpty();
  }
}
