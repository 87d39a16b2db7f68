package clocksaudit.program;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import clocksaudit.Fixtures;
import clocksaudit.Programs;
import clocksaudit.Shell;
import clocksaudit.problem.Channels;
import clocksaudit.program.command.Command;
import clocksaudit.program.launch.ColdHost;
import clocksaudit.tally.PeakUsage;
import clocksaudit.text.BadInputException;
import clocksaudit.text.UnfinishedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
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
class CommandTest {
  @TempDir Path folder;

  /** Audits a right program that does this first on the state "1 2". */
  private Fixtures.Outcome doing(String mischief, double seconds) throws Exception {
    String script =
        "read state; if [ \"$state\" = '1 2' ]; then\n"
            + mischief.replace("HERE", folder.toString())
            + "\nfi; answer $state";
    return Shell.audit(2, Shell.program(folder, script, null, null, false, seconds));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      answer $state; echo last words >&2; exit 7 | crashed | exit status 7; stderr: last words
      kill -SEGV $$          | crashed         | exit status 139 (signal 11, SIGSEGV)
      echo 0; exit           | malformed       | ''
      printf "\\377\\376"    | malformed       | ''
      echo -1; exit          | missed_solution | ''
      echo why >&2; exit     | wrong_answer    | exit status 0; stderr: why
      echo 1 1 1             | not_shortest    | ''
      echo 2 1 1; exit       | not_lowest      | ''
      yes 1                  | too_much_output | an answer of more than 1 MiB
      """)
  void namesTheFaultOfJustThatState(String mischief, String kind, String detail) throws Exception {
    Fixtures.Outcome outcome = doing(mischief, 30);
    assertThat(outcome.blamed()).containsExactly("1 2: " + kind);
    assertThat(outcome.mismatches.get(0).detail()).isEqualTo(detail);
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
    assertThat(doing("echo $$ >> HERE/pids; " + mischief, 0.5).blamed())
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
    doing("mkdir once && sleep 600", 0.5).assertAllPassed();
  }

  @Test
  void heavyDebugTextIsNoFault() throws Exception {
    doing("head -c 200000000 /dev/zero >&2", 30).assertAllPassed();
  }

  @Test
  void oneMebibyteIsTheMostThatAnAnswerMayBe() throws Exception {
    String pad = "head -c %d /dev/zero | tr '\\0' ' '";
    doing(pad.formatted((1 << 20) - 6), 30).assertAllPassed();
    assertThat(doing(pad.formatted((1 << 20) - 5), 30).blamed())
        .containsExactly("1 2: too_much_output");
  }

  @ParameterizedTest
  @EnabledOnOs(OS.LINUX)
  @ValueSource(strings = {"sleep 600", "yes >&2", "setsid sleep 600", "env -i sleep 600"})
  void aChildThatHoldsThePipesIsNoFaultAndIsEnded(String child) throws Exception {
    doing("(" + child + " & echo $! >> HERE/pids); sleep 0.05", 30).assertAllPassed();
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
  void oneKillFromOutsideIsNoFault() throws Exception {
    doing("mkdir once && kill -9 $$", 30).assertAllPassed();
    doing("mkdir once && kill -9 $PPID && sleep 600", 30).assertAllPassed();
    assertThat(doing("kill -9 $$", 30).blamed()).containsExactly("1 2: crashed");
  }

  @Test
  void stdinIsARealFile() throws Exception {
    doing("[ -f /dev/stdin ] || exit 1", 30).assertAllPassed();
  }

  @Test
  void keepsTheStartAndTheEndOfStderr() throws Exception {
    assertThat(
            doing("echo first >&2; seq 100000 >&2; echo last >&2; exit 1", 30)
                .mismatches
                .get(0)
                .detail())
        .startsWith("exit status 1; stderr: first\n1\n")
        .endsWith("100000\nlast");
  }

  @Test
  void keepsStdoutWhenARunWithAnAnswerFileFails() throws Exception {
    assertThat(
            Shell.audit(1, Shell.program(folder, "echo no heap; exit 1", null, "out", false, 30))
                .mismatches)
        .hasSize(3)
        .allMatch(mismatch -> mismatch.detail().equals("exit status 1; stdout: no heap"));
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void theMemoryLimitHoldsForAllThatAProgramStarts() throws Exception {
    String script =
        "read state; [ $state = 1 ] && (head -c 900000000 /dev/zero | tail); answer $state";
    Fixtures.Outcome outcome =
        Shell.audit(
            1,
            new Shell.Script(
                Shell.command(folder, 60, 50, "sh", "-c", Shell.ANSWER + script),
                Channels.STANDARD,
                false));
    assertThat(outcome.blamed()).containsExactly("1: out_of_memory");
    assertThat(outcome.tally.usage().peakMemoryMib()).isGreaterThanOrEqualTo(50);
  }

  @Test
  void namesTheSlowestState() throws Exception {
    PeakUsage usage = doing("sleep 0.5", 30).tally.usage();
    assertThat(usage.slowestState()).isEqualTo(5);
    assertThat(usage.slowestMs()).isGreaterThanOrEqualTo(500);
  }

  @ParameterizedTest
  @CsvSource({
    "true, ''",
    "exit 7, crashed",
    "kill -SEGV $$, crashed",
    "kill 0, crashed",
    "exec sleep 600, timed_out",
    "(setsid sleep 600 & echo $! >> HERE/pids); sleep 0.05, ''"
  })
  @EnabledOnOs(OS.LINUX)
  void withoutACompilerTheShellLoopServes(String mischief, String kind) throws Exception {
    String script =
        "read state; echo $$ >> HERE/pids; if [ $state = 1 ]; then "
            + mischief
            + "; fi; answer $state";
    List<String> words =
        List.of("sh", "-c", Shell.ANSWER + script.replace("HERE", folder.toString()));
    Fixtures.Outcome outcome = Shell.audit(1, inShellLoop(words));
    assertThat(outcome.answered).hasSize(3);
    assertThat(outcome.blamed()).isEqualTo(kind.isEmpty() ? List.of() : List.of("1: " + kind));
    assertThat(Shell.survivors(folder.resolve("pids"))).isEmpty();
  }

  @Test
  void theShellLoopDoesNotTakeABinaryForAnotherMachineForACrash() throws Exception {
    Path binary = Files.writeString(folder.resolve("foreign"), "\177ELF" + "\0".repeat(99));
    assertThat(binary.toFile().setExecutable(true)).isTrue();
    assertThatThrownBy(() -> Shell.audit(1, inShellLoop(List.of("./foreign"))))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("not a program for this machine");
  }

  private Shell.Script inShellLoop(List<String> words) {
    Command command =
        new Command(
            UUID.randomUUID(),
            words,
            folder.toString(),
            List.of(),
            new TreeMap<>(),
            new TreeMap<>(),
            List.of(),
            null,
            ColdHost.SHELL);
    return new Shell.Script(
        new Programs.Subject(command, Duration.ofSeconds(1), false), Channels.STANDARD, false);
  }

  @Test
  void aLogThatTheProgramMakesIsNoPartOfIt() throws Exception {
    String script = Shell.ANSWER + "echo >> \"$0\"; read s; answer $s";
    Shell.Script program =
        new Shell.Script(
            Shell.command(folder, 30, null, "sh", "-c", script, folder + "/log"),
            Channels.STANDARD,
            false);
    Shell.audit(1, program).assertAllPassed();
    Shell.audit(1, program).assertAllPassed();
  }

  @Test
  void aFileThatChangesBeforeACopyIsMadeEndsTheAudit() throws Exception {
    Path script =
        Files.writeString(folder.resolve("solver.sh"), Shell.ANSWER + "read s; answer $s");
    Shell.Script program =
        new Shell.Script(
            Shell.command(folder, 30, null, "sh", "solver.sh"), Channels.STANDARD, false);
    Shell.audit(1, program).assertAllPassed();
    Files.writeString(script, " ", StandardOpenOption.APPEND);
    assertThatThrownBy(() -> Shell.audit(1, program))
        .isInstanceOf(UnfinishedException.class)
        .hasMessageContaining("'solver.sh' changed");
  }

  @Test
  void aFileThatTheScriptLoadsMustNotChangeEither() throws Exception {
    Path loaded = Files.writeString(folder.resolve("answer.sh"), Shell.ANSWER);
    Path script =
        Files.writeString(
            folder.resolve("solver.sh"),
            ". '%s'; read s; answer $s; echo >> '%1$s'".formatted(loaded));
    Shell.Script program =
        new Shell.Script(
            Shell.command(folder, 30, null, "sh", script.toString()), Channels.STANDARD, false);
    // It changes during the first audit, and has changed before the second.
    for (int audit = 0; audit < 2; audit++) {
      assertThatThrownBy(() -> Shell.audit(1, program)).hasMessageContaining("'answer.sh' changed");
    }
  }

  @Test
  void aFileThatChangesInMidRunIsJudgedAsItWasOrEndsTheAudit() throws Exception {
    Path script = folder.resolve("solver.sh");
    String text =
        Shell.ANSWER
            + "read s; answer $s; echo 'exit 1' > "
            + script
            + ".new; mv "
            + script
            + ".new "
            + script;
    Files.writeString(script, text);
    Shell.audit(
            1,
            new Shell.Script(
                Shell.command(folder, 30, null, "sh", "solver.sh"), Channels.STANDARD, false))
        .assertAllPassed();
    Files.writeString(script, text);
    Shell.Script byFullPath =
        new Shell.Script(
            Shell.command(folder, 30, null, "sh", script.toString()), Channels.STANDARD, false);
    assertThatThrownBy(() -> Shell.audit(1, byFullPath))
        .hasMessageContaining("'solver.sh' changed");
  }

  @ParameterizedTest
  @CsvSource({
    "./missing, no such file",
    "./plain, not an executable",
    "plain, write ./plain",
    "./windows, CRLF",
    "./by-env, CRLF",
    "./orphan, not installed",
    "./foreign, not a program for this machine",
    "./exe, not a program for this machine"
  })
  void aProgramThatCannotStartIsBadInput(String name, String reason) throws Exception {
    Files.writeString(folder.resolve("plain"), "echo");
    Map<String, String> files =
        Map.of(
            "windows", "#!/bin/sh\r\necho\r\n",
            "by-env", "#!/usr/bin/env sh\r\necho\r\n",
            "orphan", "#!/usr/bin/env no-such-interpreter\n",
            "foreign", "\177ELF" + "\0".repeat(14) + "\2" + "\0".repeat(99),
            "exe", "MZ" + "\0".repeat(99));
    for (Map.Entry<String, String> file : files.entrySet()) {
      assertThat(
              Files.writeString(folder.resolve(file.getKey()), file.getValue())
                  .toFile()
                  .setExecutable(true))
          .isTrue();
    }
    Shell.Script program =
        new Shell.Script(Shell.command(folder, 30, null, name), Channels.STANDARD, false);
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
                doing("echo $$ > HERE/pid; mv HERE/pid HERE/pids; exec sleep 600", 600);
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
