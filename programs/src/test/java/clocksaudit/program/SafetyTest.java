package clocksaudit.program;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import clocksaudit.Fixtures;
import clocksaudit.Needs;
import clocksaudit.Programs;
import clocksaudit.judge.StopLimits;
import clocksaudit.problem.Problem;
import clocksaudit.program.build.Builder;
import clocksaudit.program.build.Source;
import clocksaudit.program.language.Language;
import clocksaudit.program.language.Languages;
import clocksaudit.program.language.Toolchain;
import clocksaudit.program.launch.Executable;
import clocksaudit.program.launch.ProcessRunner;
import clocksaudit.program.launch.Runner;
import clocksaudit.program.launch.Sandbox;
import clocksaudit.program.launch.TimeLimit;
import clocksaudit.puzzle.MismatchKind;
import clocksaudit.tally.Mismatch;
import clocksaudit.text.BadInputException;
import clocksaudit.text.Packaged;
import clocksaudit.text.TomlFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledForJreRange;
import org.junit.jupiter.api.condition.JRE;
import org.junit.jupiter.api.io.TempDir;

/**
 * Programs that once got a wrong verdict, for a row of three dials. Each is odd on state 4 alone.
 */
@Timeout(300)
class SafetyTest {
  private static final Problem ROW = Problem.of(Fixtures.independent(3, 3));
  private static final int STATES = 9;

  private static final String PYTHON_SOLVER =
      """
      steps = [int(word) for word in input().split()]
      odd = steps == [0, 1, 1]
      answer = " ".join(str(d + 1) for d in range(3) for _ in range(-steps[d] % 3))
      """;

  private static final String JAVA_SOLVER =
      """
      static String solve() {
        java.util.Scanner in = new java.util.Scanner(System.in);
        String answer = "";
        for (int d = 1; d <= 3; d++) answer += (d + " ").repeat((3 - in.nextInt()) % 3);
        return answer;
      }
      """;

  @TempDir Path folder;

  private Source build(String file, byte[] text, int memoryMib, Language language)
      throws Exception {
    Needs.that(Sandbox.works(), "Bubblewrap");
    Needs.that(
        file.endsWith("java") || Executable.onPath("python3", folder).isPresent(), "python3");
    return Programs.build(
        new Builder(language, new Source.Options(memoryMib, false, true), Duration.ofSeconds(60)),
        Files.write(folder.resolve(file), text));
  }

  private Source build(String file, String text, int memoryMib) throws Exception {
    return build(file, text.getBytes(ISO_8859_1), memoryMib, Languages.load().of(file));
  }

  private static Fixtures.Outcome audit(Source source, boolean warm, int seconds) throws Exception {
    return Programs.audit(
        ROW,
        new Programs.Subject(source, Duration.ofSeconds(seconds), warm),
        STATES,
        StopLimits.NONE);
  }

  private Fixtures.Outcome auditPython(String rest, int memoryMib) throws Exception {
    return audit(build("a.py", PYTHON_SOLVER + rest, memoryMib), false, 30);
  }

  @Test
  void aRunThatEndsWithAFileOpenIsJudgedByANewProcess() throws Exception {
    String rest =
        """
        if odd:
            out = open(1, "w")
            out.write(answer)
        else:
            print(answer)
        """;
    Fixtures.Outcome outcome = audit(build("a.py", PYTHON_SOLVER + rest, 64), true, 30);
    outcome.assertAllPassed();
    assertThat(outcome.obstacle).isNull();
  }

  @Test
  void theHashSeedOfPythonVariesEvenInAWarmHost() throws Exception {
    Set<String> hashes = new HashSet<>();
    try (ProcessRunner runner = build("a.py", "print(hash('a'))", 64).newRunner(true)) {
      for (int run = 0; run < 250; run++) {
        Runner.Request request =
            new Runner.Request(new byte[0], null, null, 99, TimeLimit.of(Duration.ofSeconds(30)));
        hashes.add(runner.run(request).output());
      }
    }
    assertThat(hashes).hasSize(3);
  }

  @Test
  void theMemoryOfAJavaProgramIsReportedThoughAHostRanIt() throws Exception {
    String text =
        """
        class Main {
          %s
          public static void main(String[] args) {
            String answer = solve();
            if (answer.equals("2 2 3 3 ")) java.util.Arrays.fill(new byte[400 << 20], (byte) 1);
            System.out.println(answer);
          }
        }
        """;
    Fixtures.Outcome outcome = audit(build("a.java", text.formatted(JAVA_SOLVER), 2048), true, 30);
    outcome.assertAllPassed();
    assertThat(outcome.tally.usage().peakMemoryMib()).isGreaterThan(400);
  }

  @Test
  void memoryThatProcessesShareCountsOnce() throws Exception {
    String rest =
        """
        import multiprocessing, time
        if odd:
            table = b"x" * (60 << 20)
            with multiprocessing.get_context("fork").Pool(12) as pool:
                pool.map(time.sleep, [0.5] * 12)
        print(answer)
        """;
    auditPython(rest, 256).assertAllPassed();
  }

  @Test
  void aProgramThatStartsTooManyProcessesHasCrashed() throws Exception {
    String text =
        """
        import subprocess
        if odd:
            subprocess.run("for n in $(seq 2200); do sleep 20 & done; wait", shell=True)
        print(answer)
        """;
    assertThat(auditPython(text, 2048).mismatches)
        .extracting(Mismatch::state, Mismatch::kind, Mismatch::detail)
        .containsExactly(
            tuple(4L, MismatchKind.CRASHED, "it started more than 2,000 processes and threads"));
  }

  @Test
  void aProcessThatLeavesItsSessionDoesNotOutliveItsRun() throws Exception {
    String rest =
        """
        import os, time
        others = [name for name in os.listdir("/proc") if name.isdigit()]
        assert len(others) <= 3
        if os.fork() == 0:
            os.setsid()
            if os.fork() == 0:
                time.sleep(20)
            os._exit(0)
        os.wait()
        print(answer)
        """;
    auditPython(rest, 64).assertAllPassed();
  }

  @Test
  void aScriptIsReadInTheEncodingThatItDeclares() throws Exception {
    String gbk =
        "# coding: gbk\n"
            + PYTHON_SOLVER
            + "print(answer if '\u00b0\u00a1' != '\u00c4\u00e3' else 1)\n";
    audit(build("a.py", gbk, 64), true, 30).assertAllPassed();
    assertThatThrownBy(() -> build("a.py", gbk.replace("coding", "in"), 64))
        .isInstanceOfSatisfying(
            Builder.NotCompiled.class, e -> assertThat(e.messages()).contains("utf-8"));
  }

  @Test
  void ofTwoClassesWithMainTheOneThatTheFileIsNamedAfterRuns() throws Exception {
    String text =
        """
        class Board {
          %s
          public static void main(String[] args) { System.out.println("self test"); }
        }
        class Solver {
          public static void main(String[] args) { System.out.println(Board.solve()); }
        }
        """
            .formatted(JAVA_SOLVER);
    audit(build("Solver.java", text, 64), true, 30).assertAllPassed();
    assertThatThrownBy(() -> build("Other.java", text, 64))
        .hasMessageContaining("Board and Solver each have a main method");
  }

  @Test
  @EnabledForJreRange(min = JRE.JAVA_25)
  void aMainMethodWithoutAClassRunsInTheHost() throws Exception {
    Fixtures.Outcome outcome =
        audit(build("a.java", JAVA_SOLVER + "void main() { IO.println(solve()); }", 64), true, 30);
    outcome.assertAllPassed();
    assertThat(outcome.obstacle).isNull();
  }

  /** Python, as this file finds it. */
  private static Language pythonAt(Path executable) throws IOException {
    String toml =
        Packaged.conf(Language.class, "languages.toml")
            .replace("\"python3 ", "\"" + executable + " ");
    return Languages.read(TomlFile.parse("f", toml)).of("a.py");
  }

  private static Path realPython() throws Exception {
    return Toolchain.find("python3", Languages.load().of("a.py"));
  }

  @Test
  void aToolThatIsLinkedFromAHomeFolderShowsNothingElseOfIt() throws Exception {
    Path link =
        Files.createSymbolicLink(
            Files.createDirectory(folder.resolve("bin")).resolve("python3"), realPython());
    StringBuilder text = new StringBuilder("import os\n");
    for (String name : List.of("bin/mine", "lib/mine", "conf/mine", "my-linux-notes")) {
      Files.createDirectories(folder.resolve(name).getParent());
      text.append(
          "assert not os.path.exists('%s')\n".formatted(Files.createFile(folder.resolve(name))));
    }
    byte[] script = (text + PYTHON_SOLVER + "print(answer)").getBytes(UTF_8);
    audit(build("a.py", script, 64, pythonAt(link)), false, 30).assertAllPassed();
  }

  @Test
  void aVirtualEnvironmentBehindALinkedFolderWorks() throws Exception {
    Path linked =
        Files.createSymbolicLink(folder.resolve("linked"), realPython().getParent().getParent());
    Path python = linked.resolve("bin").resolve(realPython().getFileName());
    Path venv = folder.resolve("venv");
    assertThat(
            new ProcessBuilder(python.toString(), "-m", "venv", "--without-pip", venv.toString())
                .start()
                .waitFor())
        .isZero();
    byte[] script = ("import os\n" + PYTHON_SOLVER + "print(answer)").getBytes(UTF_8);
    audit(build("a.py", script, 64, pythonAt(venv.resolve("bin/python3"))), false, 30)
        .assertAllPassed();
  }

  @Test
  void aToolThatCannotStartInTheSandboxIsNotTheSourcesFault() throws Exception {
    Path hidden = Files.writeString(folder.resolve("settings.sh"), "");
    Path tool = Files.writeString(folder.resolve("tool"), "#!/bin/sh\n. " + hidden + "\n");
    assertThat(tool.toFile().setExecutable(true)).isTrue();
    String toml = "[x]\nextensions=['x']\ninstallation='--where'\nrun='true'\nbuild='" + tool + "'";
    assertThatThrownBy(
            () ->
                build(
                    "a.x",
                    new byte[] {1},
                    64,
                    Languages.read(TomlFile.parse("f", toml)).all().get(0)))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("cannot start in the sandbox");
  }

  @Test
  void timeSpentWaitingForACoreDoesNotCount() throws Exception {
    // The program needs a quarter of its limit. It shares a core with seven busy loops, so it takes
    // twice the limit by the wall clock. The other cores stay free for tests that run meanwhile.
    String pinToFirstCore = "import os; os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})\n";
    String rest =
        """
        import time
        if odd:
            %s
            end = time.process_time() + 0.25
            while time.process_time() < end:
                pass
        print(answer)
        """
            .formatted(pinToFirstCore);
    String spin = pinToFirstCore + "print(flush=True)\nwhile True: pass";
    Source source = build("a.py", PYTHON_SOLVER + rest, 64);
    // Its own children would be part of the program, so the test keeps the core busy from outside.
    List<Process> busy = new ArrayList<>();
    try {
      for (int i = 0; i < 7; i++) {
        busy.add(new ProcessBuilder("setsid", "python3", "-c", spin).start());
      }
      for (Process process : busy) {
        assertThat(process.getInputStream().read()).isEqualTo('\n');
      }
      audit(source, false, 1).assertAllPassed();
    } finally {
      busy.forEach(Process::destroyForcibly);
    }
  }
}
