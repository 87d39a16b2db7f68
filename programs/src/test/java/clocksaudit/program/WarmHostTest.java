package clocksaudit.program;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import clocksaudit.Fixtures;
import clocksaudit.program.build.Builder;
import clocksaudit.program.build.Source;
import clocksaudit.program.judge.JudgedAnswer;
import clocksaudit.program.judge.JudgedRun;
import clocksaudit.program.language.Languages;
import clocksaudit.program.launch.ProcessRunner;
import clocksaudit.program.launch.Runner;
import clocksaudit.program.launch.Sandbox;
import clocksaudit.program.launch.TimeLimit;
import clocksaudit.program.project.Harness;
import clocksaudit.program.project.SourceFile;
import clocksaudit.puzzle.MismatchKind;
import clocksaudit.referee.Referee;
import clocksaudit.tally.Mismatch;
import java.nio.file.Files;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** A warm host must fail a source just as a new process does, or refuse to run it. */
class WarmHostTest extends RowSources {
  private static final Habit JAVA = new Habit("a.java", "", PRINT);
  private static final Habit PYTHON = new Habit("a.py", "", "print(solve(input()))");

  static Stream<Arguments> faults() {
    return Stream.of(
        arguments(
            JAVA,
            "List<long[]> all = new ArrayList<>(); while (runs > 0) all.add(new long[9999]);",
            MismatchKind.OUT_OF_MEMORY),
        arguments(JAVA, "throw new IllegalStateException();", MismatchKind.CRASHED),
        arguments(JAVA, "System.out.println(answer); System.exit(3);", MismatchKind.CRASHED),
        arguments(
            JAVA,
            "new PrintWriter(System.out).println(answer); answer.setLength(0);",
            MismatchKind.WRONG_ANSWER),
        arguments(
            JAVA,
            "try (PrintWriter out = new PrintWriter(System.out)) { out.println(answer); System.exit(0); }",
            MismatchKind.WRONG_ANSWER),
        arguments(
            PYTHON,
            "hog = [bytes(range(250)) * 4000 for _ in iter(int, 1)]",
            MismatchKind.OUT_OF_MEMORY),
        arguments(
            PYTHON,
            "global pause\n        def pause():\n            try: yield\n            finally: print(1)\n        pause = pause(); next(pause)",
            MismatchKind.WRONG_ANSWER),
        arguments(PYTHON, "sys.exit('no')", MismatchKind.CRASHED));
  }

  @ParameterizedTest
  @MethodSource("faults")
  void aFaultOnOneStateIsTheSameInAHost(Habit habit, String fault, MismatchKind kind)
      throws Exception {
    Source source = build(habit, fault, 64);
    assertThat(source.hasWarmHost()).isTrue();
    assertThat(auditBothWays(ROW, source, 30).mismatches)
        .extracting(Mismatch::state, Mismatch::kind)
        .containsExactly(tuple(GUILTY, kind));
  }

  @Test
  void anErrorFromAStaticInitialiserIsACrashInAHostToo() throws Exception {
    String open =
        """
        }
        static boolean failing;
        static {
          solve(System.in);
          System.out.println(answer);
          if (failing) throw new AssertionError();
        """;
    Source source = build(new Habit("a.java", "", open), "failing = true;", 64);
    assertThat(source.hasWarmHost()).isTrue();
    assertThat(auditBothWays(ROW, source, 30).blamed()).containsExactly("0 1 1: crashed");
  }

  @ParameterizedTest
  @CsvSource({"import heapq,", "import os, it imports os"})
  void aFileThatAScriptImportsIsCheckedTooAndLoadedAfreshForEachRun(String top, String refusal)
      throws Exception {
    String helper = new Habit("a.py", top, "seen = []").text("");
    String script =
        "import helper\nhelper.seen.append(1)\nprint(helper.solve(input()) * len(helper.seen))";
    List<SourceFile> files =
        List.of(
            new SourceFile(
                "main.py",
                List.of("main.py"),
                Files.writeString(folder.resolve("main.py"), script)),
            new SourceFile(
                "helper.py",
                List.of("helper.py"),
                Files.writeString(folder.resolve("helper.py"), helper)));
    Languages languages = Languages.load();
    Source source =
        new Builder(
                languages.of("a.py"),
                new Source.Options(64, false, Sandbox.works()),
                Duration.ofMinutes(1))
            .build(Harness.none(languages).programFor(files.get(0), files), "main.py")
            .source();
    assertThat(source.warmRefusal()).isEqualTo(refusal);
    auditBothWays(ROW, source, 30).assertAllPassed();
  }

  static Stream<Arguments> hangs() {
    return Stream.of(arguments(JAVA, "while (runs > 0) {}"), arguments(PYTHON, "while True: pass"));
  }

  /** Only the state that hangs has a short limit, so the machine's speed does not matter. */
  @ParameterizedTest
  @MethodSource("hangs")
  void aHangInAHostIsATimeOutAndTheHostGoesOn(Habit habit, String fault) throws Exception {
    Source source = build(habit, fault, 64);
    Referee referee = Fixtures.referee(ROW);
    try (ProcessRunner host = source.newRunner(true)) {
      assertThat(run(host, referee, GUILTY, Duration.ofMillis(500)).firstWrong())
          .map(JudgedAnswer::kind)
          .contains(MismatchKind.TIMED_OUT);
      assertThat(run(host, referee, GUILTY + 1, Duration.ofSeconds(30)).isAllRight()).isTrue();
    }
  }

  private static JudgedRun run(Runner host, Referee referee, long state, Duration limit)
      throws Exception {
    return JudgedRun.run(
        host, referee, new long[] {state}, TimeLimit.of(limit), Runner.StopRule.NEVER);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      a.java | System.setProperty("a", "b"); | it uses java.lang.System.setProperty
      a.java | new Timer();                  | it uses java.util.Timer.<init>
      a.java | java.util.function.IntConsumer end = Runtime.getRuntime()::halt; | it uses java.lang.Runtime.getRuntime
      a.java | new Thread(null, () -> {}, "deep", 1 << 20).start(); | it sets the stack size of a thread
      a.java | new Thread() {}.setDaemon(true); | it extends java.lang.Thread
      a.py   | import gc                      | it imports gc
      a.py   | import os                      | it imports os
      a.py   | import numpy.random           | it imports numpy.random
      a.py   | __import__('os')              | it uses __import__
      """)
  void theBuildRefusesTheHostForWhatItIsNotKnownToReproduce(String file, String code, String reason)
      throws Exception {
    Source source = build(new Habit(file, "", code), "", 64);
    assertThat(source.warmRefusal()).isEqualTo(reason);
    assertThat(source.hasWarmHost()).isFalse();
  }
}
