package clocksaudit.program.judge;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import clocksaudit.Fixtures;
import clocksaudit.Programs;
import clocksaudit.Shell;
import clocksaudit.judge.StopLimits;
import clocksaudit.puzzle.MismatchKind;
import clocksaudit.tally.Mismatch;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("large")
@Timeout(120)
class StreamTest {
  private static final String GUILTY = "1 2 0 1";

  @TempDir Path folder;

  /** A right stream that does this before each answer. Its count of states so far is $n. */
  private Shell.Script stream(String before, boolean buffered, double seconds) throws Exception {
    String loop = "n=0; while read state; do n=$((n + 1))\n" + before + "\nanswer $state; done";
    return Shell.program(
        folder,
        buffered ? "all=$(" + loop + "; echo .) || exit; printf %s \"${all%.}\"" : loop,
        null,
        null,
        true,
        seconds);
  }

  /** Only a test of a time-out needs a limit that a run could reach. */
  private static double limitFor(String kind) {
    return kind.equals("timed_out") ? 0.5 : 30;
  }

  private static String on(String state, String mischief) {
    return "if [ \"$state\" = '" + state + "' ]; then " + mischief + "; fi\n";
  }

  static Stream<Arguments> faults() {
    return Stream.of(false, true)
        .flatMap(
            buffered ->
                Stream.of(
                    arguments("exit 3", "crashed", buffered),
                    arguments("sleep 600", "timed_out", buffered),
                    arguments("yes | head -c 4000000 | tr -d '\\n'", "too_much_output", buffered),
                    arguments("continue", "malformed", buffered),
                    arguments("echo 1", "malformed", buffered),
                    arguments("answer $state; echo; continue", "malformed", buffered),
                    arguments("echo 1; continue", "wrong_answer", buffered)));
  }

  @ParameterizedTest
  @MethodSource("faults")
  void findsTheGuiltyStateAndGoesOnWithTheRest(String mischief, String kind, boolean buffered)
      throws Exception {
    Fixtures.Outcome outcome =
        Shell.audit(4, stream(on(GUILTY, mischief), buffered, limitFor(kind)));
    assertThat(outcome.blamed()).containsExactly(GUILTY + ": " + kind);
    assertThat(outcome.tally.states()).isEqualTo(81);
  }

  @Test
  void aRightStreamIsStartedOnce() throws Exception {
    Shell.audit(7, stream("[ $n = 1 ] && echo started >> " + folder + "/log", false, 30))
        .assertAllPassed();
    assertThat(folder.resolve("log")).hasContent("started");
  }

  @Test
  void aRightStreamThatBuffersPassesThoughItWasSilentForTooLong() throws Exception {
    Shell.audit(4, stream(on(GUILTY, "mkdir once && sleep 600"), true, 1)).assertAllPassed();
  }

  @Test
  void oneSlowStateCannotHideInABufferedBatch() throws Exception {
    assertThat(Shell.audit(4, stream(on(GUILTY, "sleep 3"), true, 0.5)).blamed())
        .containsExactly(GUILTY + ": timed_out");
  }

  @Test
  void anEndlessFloodOfLinesIsTooMuchOutput() throws Exception {
    assertThat(Shell.audit(4, stream(on(GUILTY, "yes 1"), false, 30)).blamed())
        .containsExactly(GUILTY + ": too_much_output");
  }

  @Test
  void longAnswersThatAreEachAllowedPassTogether() throws Exception {
    Shell.audit(3, stream("head -c 900000 /dev/zero | tr '\\0' ' '", false, 30)).assertAllPassed();
  }

  @Test
  void longWrongAnswersAreAllJudgedThoughNotAllHeldAtOnce() throws Exception {
    Fixtures.Outcome outcome =
        Shell.audit(4, stream("head -c 600000 /dev/zero | tr '\\0' x", false, 30));
    assertThat(outcome.mismatches)
        .hasSize(81)
        .allMatch(mismatch -> mismatch.kind() == MismatchKind.MALFORMED);
  }

  @Test
  void aMissingLineAndAnExtraOneDoNotShiftTheBlame() throws Exception {
    assertThat(
            Shell.audit(4, stream(on("0 1 0 1", "continue") + on(GUILTY, "echo 1"), false, 30))
                .blamed())
        .containsExactly("0 1 0 1: malformed", GUILTY + ": malformed");
  }

  @Test
  void noLineForTheSolvedStateIsThatStatesFault() throws Exception {
    assertThat(Shell.audit(4, stream(on("0 0 0 0", "continue"), false, 30)).blamed())
        .containsExactly("0 0 0 0: malformed");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "gap=; while read s; do printf \"$gap%s\" \"$(answer $s)\"; gap='\\n'; done",
        "while read s; do printf '%s \\r\\n' \"$(answer $s)\"; done; echo"
      })
  void theLastLineEndIsOptionalAndBlankLinesAfterItAreIgnored(String script) throws Exception {
    Shell.Script program = Shell.program(folder, script, null, null, true, 30);
    for (int states : new int[] {2, 9}) {
      Programs.audit(program.problem(2), program.subject(), states, StopLimits.NONE)
          .assertAllPassed();
    }
  }

  @ParameterizedTest
  @CsvSource({
    "exit 3, crashed, true",
    "exit 3, crashed, false",
    "sleep 600, timed_out, false",
    "sleep 3, timed_out, false",
    "echo 1; continue, wrong_answer, true"
  })
  void aFaultThatNeedsOtherStatesIsAMismatchAndSaysSo(
      String mischief, String kind, boolean buffered) throws Exception {
    Fixtures.Outcome outcome =
        Shell.audit(4, stream("[ $n -gt 1 ] && " + on(GUILTY, mischief), buffered, limitFor(kind)));
    assertThat(outcome.blamed()).containsExactly(GUILTY + ": " + kind);
    assertThat(outcome.mismatches.get(0).detail())
        .contains("right when run alone, and fails only after");
  }

  @Test
  void aCrashThatDoesNotRecurIsStillAMismatch() throws Exception {
    assertThat(Shell.audit(4, stream(on(GUILTY, "mkdir once && exit 3"), false, 30)).blamed())
        .containsExactly(GUILTY + ": crashed");
  }

  @Test
  void aStreamThatNeverReadsIsSurvivedAndStopsWhenThereIsEnough() throws Exception {
    Shell.Script program = Shell.program(folder, "exec sleep 600", null, null, true, 0.2);
    Fixtures.Outcome outcome =
        Programs.audit(
            program.problem(9),
            program.subject(),
            StopLimits.UNLIMITED,
            StopLimits.onMismatches(2, StopLimits.UNLIMITED, StopLimits.UNLIMITED));
    assertThat(outcome.mismatches)
        .extracting(Mismatch::kind)
        .containsExactly(MismatchKind.TIMED_OUT, MismatchKind.TIMED_OUT);
  }
}
