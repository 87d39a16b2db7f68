package clocksaudit.judge;

import static org.assertj.core.api.Assertions.assertThat;

import clocksaudit.Fixtures;
import clocksaudit.program.Timing;
import clocksaudit.puzzle.MismatchKind;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WarmHostJudgeTest {
  private static final long LIMIT = 100;

  private int newProcesses;

  private static BatchRunner.Outcome outcome(String how) {
    Timing timing = Timing.START.at(how.equals("slow") ? LIMIT / 2 : 1, 0);
    return switch (how) {
      case "right", "slow", "large" ->
          new BatchRunner.Answered(
              List.of(new JudgedAnswer(Fixtures.answer("1"), null)),
              timing,
              false,
              how.equals("large"));
      case "tie" ->
          new BatchRunner.Answered(
              List.of(new JudgedAnswer(Fixtures.answer("2"), null)), timing, false, false);
      case "wrong" ->
          new BatchRunner.Answered(
              List.of(new JudgedAnswer(Fixtures.answer("3"), MismatchKind.WRONG_ANSWER)),
              timing,
              false,
              false);
      case "declined" -> new BatchRunner.Inconclusive(List.of(), timing);

      case "TIMED_OUT" ->
          new BatchRunner.TimedOut(
              List.of(), timing, JudgedAnswer.ofFault(MismatchKind.TIMED_OUT, null, ""));
      default ->
          new BatchRunner.Failed(
              List.of(), timing, JudgedAnswer.ofFault(MismatchKind.valueOf(how), null, ""));
    };
  }

  private BatchJudge judge(String warm, String cold, int runsToRepeat) {
    return new WarmHostJudge(
        (states, limit, stop) -> outcome(warm),
        (states, limit, stop) -> {
          newProcesses++;
          return outcome(cold);
        },
        Duration.ofNanos(LIMIT),
        runsToRepeat);
  }

  /** The budget has ended, which must change nothing. */
  private static Batch batch() {
    return new Batch(new long[] {7}, 1, () -> true, 0, Batch.Listener.NONE);
  }

  @ParameterizedTest
  @CsvSource({
    "right, right, false,",
    "right, tie, true,",
    "right, wrong, true, WRONG_ANSWER",
    "right, TIMED_OUT, true, TIMED_OUT",
    "large, OUT_OF_MEMORY, true, OUT_OF_MEMORY",
    "wrong, right, true,",
    "CRASHED, right, true,",
    "OUT_OF_MEMORY, right, true,",
    "TIMED_OUT, right, true,",
    "TIMED_OUT, slow, false,",
    "wrong, wrong, false, WRONG_ANSWER",
    "wrong, MALFORMED, false, MALFORMED",
    "declined, right, false,",
    "declined, wrong, false, WRONG_ANSWER"
  })
  void aNewProcessDecidesAndAHostThatDiffersIsRetired(
      String warm, String cold, boolean retired, MismatchKind kind) throws Exception {
    BatchJudge.Result result = judge(warm, cold, warm.equals("right") ? 1 : 0).judge(batch());
    assertThat(result.judgedAnswers()).extracting(JudgedAnswer::kind).containsExactly(kind);
    assertThat(result.obstacle() != null).isEqualTo(retired);
  }

  @ParameterizedTest
  @CsvSource({"right, 2, 2", "right, 0, 0", "large, 0, 9", "wrong, 0, 9", "CRASHED, 1, 9"})
  void theFirstRunsAndEveryFailureAreRepeated(String both, int runsToRepeat, int repeated)
      throws Exception {
    BatchJudge judge = judge(both, both, runsToRepeat);
    for (int run = 0; run < 9; run++) {
      assertThat(judge.judge(batch()).obstacle()).isNull();
    }
    assertThat(newProcesses).isEqualTo(repeated);
  }

  @Test
  void pastTheBudgetANewProcessStillReachesTheStateThatTheHostGotWrong() throws Exception {
    BatchRunner wrongOnState3 =
        (states, limit, stop) -> {
          List<JudgedAnswer> answers = new ArrayList<>();
          for (long state : states) {
            answers.addAll(outcome(state == 3 ? "wrong" : "right").judgedAnswers());
            if (stop.stops(answers.size(), true)) {
              return new BatchRunner.Stopped(answers, Timing.START);
            }
          }
          return new BatchRunner.Answered(answers, Timing.START, false, false);
        };
    BatchRunner host =
        (states, limit, stop) -> wrongOnState3.run(states, limit, BatchRunner.StopRule.NEVER);
    Batch batch = new Batch(new long[] {0, 1, 2, 3, 4, 5}, 6, () -> true, 0, Batch.Listener.NONE);
    BatchJudge.Result result =
        new WarmHostJudge(host, wrongOnState3, Duration.ofNanos(LIMIT), 0).judge(batch);
    assertThat(result.judgedAnswers())
        .extracting(JudgedAnswer::kind)
        .containsExactly(null, null, null, MismatchKind.WRONG_ANSWER);
    assertThat(result.obstacle()).isNull();
  }
}
