package clocksaudit.program;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import clocksaudit.puzzle.MismatchKind;
import clocksaudit.tally.Mismatch;
import clocksaudit.tally.Obstacle;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** A warm host must fail a source just as a new process does, or refuse to run it. */
class WarmHostTest extends RowSources {
  static Stream<Arguments> faults() {
    Habit c = new Habit("a.c", "", "");
    Habit java = new Habit("a.java", "", PRINT);
    Habit python = new Habit("a.py", "", "print(solve(input()))");
    String hog = "for (;;) { char *volatile p = (char *) malloc(1 << 20); memset(p, 1, 1 << 20); }";
    return Stream.of(
        arguments(c, hog, MismatchKind.OUT_OF_MEMORY),
        arguments(
            c,
            "char *volatile p = malloc(70 << 20); memset(p, 1, 70 << 20);",
            MismatchKind.OUT_OF_MEMORY),
        arguments(c, "for (;;);", MismatchKind.TIMED_OUT),
        arguments(
            new Habit("a.cpp", "", ""),
            "char *volatile p = new char[1L << 46];",
            MismatchKind.OUT_OF_MEMORY),
        arguments(
            new Habit("a.pas", "", ""),
            "repeat getmem(p, 1000000); fillchar(p^, 1000000, 1) until false",
            MismatchKind.OUT_OF_MEMORY),
        arguments(
            java,
            "List<long[]> all = new ArrayList<>(); while (runs > 0) all.add(new long[9999]);",
            MismatchKind.OUT_OF_MEMORY),
        arguments(java, "while (runs > 0) {}", MismatchKind.TIMED_OUT),
        arguments(java, "throw new IllegalStateException();", MismatchKind.CRASHED),
        arguments(java, "System.out.println(answer); System.exit(3);", MismatchKind.CRASHED),
        arguments(
            java,
            "new PrintWriter(System.out).println(answer); answer.setLength(0);",
            MismatchKind.WRONG_ANSWER),
        arguments(
            java,
            "try (PrintWriter out = new PrintWriter(System.out)) { out.println(answer); System.exit(0); }",
            MismatchKind.WRONG_ANSWER),
        arguments(
            python,
            "hog = [bytes(range(250)) * 4000 for _ in iter(int, 1)]",
            MismatchKind.OUT_OF_MEMORY),
        arguments(python, "while True: pass", MismatchKind.TIMED_OUT),
        arguments(
            new Habit("a.py", "import os", python.open()),
            "print('2 2 3 3'); os._exit(0)",
            MismatchKind.WRONG_ANSWER),
        arguments(
            python,
            "global pause\n        def pause():\n            try: yield\n            finally: print(1)\n        pause = pause(); next(pause)",
            MismatchKind.WRONG_ANSWER),
        arguments(python, "sys.exit('no')", MismatchKind.CRASHED));
  }

  @ParameterizedTest
  @MethodSource("faults")
  void aFaultOnOneStateIsTheSameInAHost(Habit habit, String fault, MismatchKind kind)
      throws Exception {
    assertThat(
            auditBothWays(ROW, build(habit, fault, 64), kind == MismatchKind.TIMED_OUT ? 1 : 30)
                .mismatches)
        .extracting(Mismatch::state, Mismatch::kind)
        .containsExactly(tuple(GUILTY, kind));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      a.java | System.setProperty("a", "b"); | it uses java.lang.System.setProperty
      a.java | new Timer();                  | it uses java.util.Timer.<init>
      a.java | java.util.function.IntConsumer end = Runtime.getRuntime()::halt; | it uses java.lang.Runtime.getRuntime
      a.py   | import gc                      | it imports gc
      a.py   | import numpy.random           | it imports numpy.random
      a.py   | __import__('os')              | it uses __import__
      """)
  void aHostRefusesWhatItDoesNotKnowThatItReproduces(String file, String code, String reason)
      throws Exception {
    assertThat(audit(ROW, build(new Habit(file, "", code), "", 64), true, 30).obstacle)
        .isEqualTo(new Obstacle(Obstacle.Cause.HOST_RETIRED, reason));
  }
}
