package clocksaudit.program;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import clocksaudit.Fixtures;
import clocksaudit.puzzle.MismatchKind;
import clocksaudit.tally.Mismatch;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Faults of sources that no warm host runs. */
class NewProcessTest extends RowSources {
  static Stream<Arguments> faults() {
    Habit c = new Habit("a.c", "", "");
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
            new Habit("a.py", "import os", "print(solve(input()))"),
            "print('2 2 3 3'); os._exit(0)",
            MismatchKind.WRONG_ANSWER));
  }

  @ParameterizedTest
  @MethodSource("faults")
  void aFaultOnOneStateIsFoundOnJustThatState(Habit habit, String fault, MismatchKind kind)
      throws Exception {
    Fixtures.Outcome outcome =
        audit(ROW, build(habit, fault, 64), false, kind == MismatchKind.TIMED_OUT ? 1 : 30);
    assertThat(outcome.answered).hasSize(STATES);
    assertThat(outcome.mismatches)
        .extracting(Mismatch::state, Mismatch::kind)
        .containsExactly(tuple(GUILTY, kind));
  }
}
