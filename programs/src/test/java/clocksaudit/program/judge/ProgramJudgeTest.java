package clocksaudit.program.judge;

import static clocksaudit.program.judge.ModelRunner.LIMIT;
import static clocksaudit.program.judge.ModelRunner.only;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import clocksaudit.Fixtures;
import clocksaudit.judge.AttemptOutput;
import clocksaudit.judge.Scorekeeper;
import clocksaudit.judge.StopLimits;
import clocksaudit.order.Batches;
import clocksaudit.order.Range;
import clocksaudit.order.Slice;
import clocksaudit.order.StateOrder;
import clocksaudit.problem.Problem;
import clocksaudit.problem.Rules;
import clocksaudit.program.judge.ModelRunner.Act;
import clocksaudit.program.launch.RunResult;
import clocksaudit.program.launch.Runner;
import clocksaudit.program.launch.Timing;
import clocksaudit.puzzle.MismatchKind;
import clocksaudit.referee.Referee;
import clocksaudit.tally.PlacedMismatch;
import clocksaudit.tally.Tally;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** How a slice of a modelled program is cut into runs, and what its warm host may decide. */
class ProgramJudgeTest {
  private static final long START = 5000;
  private static final long NEVER = StopLimits.UNLIMITED;

  private final List<JudgedAnswer> answers = new ArrayList<>();

  /** Judges positions 3 to 19 one at a time, in 10 ms each, and returns how many were judged. */
  private long statesJudged(StopLimits limits, long failingPosition) throws Exception {
    ModelRunner model = only(failingPosition, Act.CRASH, 0);
    model.cost = (state, before) -> 10;
    Scorekeeper score = model.score(limits, () -> START + model.time, answers);
    new ProgramJudge(score, Duration.ofNanos(LIMIT), model, null)
        .judge(new Slice(0, 3, 20), new Batches(0, 27, 1, 1));
    return score.tally().states();
  }

  @Test
  void eachStateIsJudgedOnceAndAMismatchKeepsItsPosition() throws Exception {
    assertThat(statesJudged(StopLimits.NONE, 7)).isEqualTo(17);
    assertThat(answers).filteredOn(JudgedAnswer::isWrong).containsExactly(answers.get(4));
  }

  @Test
  void aSliceEndsAtItsDeadlineOrWhenItsShareOfTimeIsUsed() throws Exception {
    assertThat(statesJudged(StopLimits.NONE.withTime(START + 40, 0, NEVER, 0), 0)).isEqualTo(4);
    assertThat(statesJudged(StopLimits.NONE.withTime(NEVER, 0, 50, 0), 0)).isEqualTo(5);
  }

  @Test
  void aSliceHasItsLeastTimeEvenPastTheDeadline() throws Exception {
    assertThat(statesJudged(StopLimits.NONE.withTime(START, 30, NEVER, 0), 0)).isEqualTo(3);
  }

  @Test
  void theRequiredStatesAreJudgedPastTheDeadlineUnlessOneFails() throws Exception {
    assertThat(statesJudged(StopLimits.NONE.withTime(START, 0, NEVER, 9), 0)).isEqualTo(6);
    assertThat(statesJudged(StopLimits.NONE.withTime(START, 0, NEVER, 9), 4)).isEqualTo(2);
  }

  @Test
  void aQuickCheckEndsSoonAfterItsFirstFailure() throws Exception {
    assertThat(statesJudged(StopLimits.onMismatches(NEVER, NEVER, 30), 5)).isEqualTo(6);
    assertThat(statesJudged(StopLimits.onMismatches(NEVER, NEVER, 30), 0)).isEqualTo(17);
  }

  private Scorekeeper judge(
      ModelRunner cold, Runner warm, StopLimits limits, Slice slice, Batches batches)
      throws Exception {
    Scorekeeper score = cold.score(limits, () -> START, answers);
    new ProgramJudge(score, Duration.ofNanos(LIMIT), cold, warm).judge(slice, batches);
    return score;
  }

  @Test
  void aProgramIsGivenWholeBatchesAndStartedAgainAfterAFault() throws Exception {
    ModelRunner model = only(12, Act.CRASH, 0);
    Tally tally =
        judge(model, null, StopLimits.NONE, new Slice(0, 0, 25), new Batches(0, 99, 10, 10))
            .tally();
    assertThat(tally.states()).isEqualTo(25);
    assertThat(tally.simplest())
        .extracting(PlacedMismatch::position, PlacedMismatch::run)
        .containsExactly(tuple(12L, Range.ofOne(12)));
    assertThat(model.runSizes).containsExactly(10, 10, 2, 3, 1, 6, 7, 5);
    assertThat(model.heard).containsOnly("crashed at 12");
  }

  @Test
  void pastTheBudgetARunGoesOnToTheLastRequiredState() throws Exception {
    judge(
        only(-1, Act.RIGHT, 0),
        null,
        StopLimits.NONE.withTime(START, 0, NEVER, 9),
        new Slice(0, 3, 20),
        new Batches(0, 27, 27, 27));
    assertThat(answers).hasSize(6);
  }

  @Test
  void inASeriesEarlierWrongAnswersAreCountedBeforeATimeOutIsTriedAgain() throws Exception {
    List<Integer> countedAtEachHang = new ArrayList<>();
    ModelRunner model =
        new ModelRunner(
            (state, before) ->
                state == 1
                    ? Act.WRONG
                    : state == 2 && countedAtEachHang.add(answers.size()) ? Act.HANG : Act.RIGHT) {
          @Override
          public List<RunResult> runSeries(List<Request> requests) {
            return requests.stream()
                .map(request -> run(request, AnswerCounter.NONE, StopRule.NEVER))
                .toList();
          }
        };
    judge(model, null, StopLimits.NONE, new Slice(0, 0, 3), new Batches(0, 3, 1, 1));
    assertThat(answers)
        .extracting(JudgedAnswer::kind)
        .containsExactly(null, MismatchKind.WRONG_ANSWER, MismatchKind.TIMED_OUT);
    assertThat(countedAtEachHang).containsExactly(1, 2);
    assertThat(model.heard).containsExactly("first time-out at 2");
  }

  /** It does an act, or is right but slow or large, or is a host that cannot reproduce the run. */
  private static ModelRunner doing(String how) {
    Act act = how.matches("[A-Z_]+") ? Act.valueOf(how) : Act.RIGHT;
    ModelRunner model =
        new ModelRunner((state, before) -> act) {
          @Override
          RunResult ended(RunResult.Ending ending, CharSequence output, Timing timing) {
            return new RunResult(
                how.equals("declines") ? RunResult.Ending.NEEDS_NEW_PROCESS : ending,
                0,
                "",
                output.toString(),
                "",
                "",
                timing,
                how.equals("large") ? 2049 : 2048);
          }

          @Override
          public long trustedPeakKib() {
            return 2048;
          }
        };
    model.cost = (state, before) -> how.equals("slow") ? LIMIT / 2 + 1 : 1;
    return model;
  }

  @ParameterizedTest
  @CsvSource({
    "RIGHT, RIGHT, false,",
    "RIGHT, WRONG, true, WRONG_ANSWER",
    "RIGHT, HANG, true, TIMED_OUT",
    "large, CRASH, true, CRASHED",
    "WRONG, RIGHT, true,",
    "CRASH, RIGHT, true,",
    "HANG, RIGHT, true,",
    "slow, slow, false,",
    "WRONG, WRONG, false, WRONG_ANSWER",
    "WRONG, NO_LINE, false, MALFORMED",
    "declines, RIGHT, false,",
    "declines, WRONG, false, WRONG_ANSWER"
  })
  void aNewProcessDecidesAndAHostThatDiffersIsRetired(
      String warm, String cold, boolean retired, MismatchKind kind) throws Exception {
    ModelRunner newProcesses = doing(cold);
    Slice slice = new Slice(warm.equals("RIGHT") ? 1 : 5, 0, 1);
    Scorekeeper score =
        judge(newProcesses, doing(warm), StopLimits.NONE, slice, new Batches(0, 1, 1, 1));
    assertThat(answers).extracting(JudgedAnswer::kind).containsExactly(kind);
    assertThat(score.obstacle()).isEqualTo(retired ? ProgramJudge.HOST_RETIRED : null);
    assertThat(newProcesses.heard.contains("retired")).isEqualTo(retired);
  }

  @Test
  void aHostThatGivesAnotherRightAnswerIsRetired() throws Exception {
    Problem problem = ModelRunner.REFEREE.problem();
    Referee anyOrder = Fixtures.referee(problem.with(problem.rules().with(Rules.Ties.ANY)));
    ModelRunner reversing =
        new ModelRunner((state, before) -> Act.RIGHT) {
          @Override
          RunResult ended(RunResult.Ending ending, CharSequence output, Timing timing) {
            return super.ended(
                ending, new StringBuilder(output.toString().strip()).reverse(), timing);
          }
        };
    Scorekeeper score =
        Fixtures.score(anyOrder, StateOrder.of(1), StopLimits.NONE, AttemptOutput.NONE);
    new ProgramJudge(score, Duration.ofNanos(LIMIT), doing("RIGHT"), reversing)
        .judge(new Slice(0, 0, 1), new Batches(1, 1, 1, 1));
    assertThat(score.tally().mismatches()).isZero();
    assertThat(score.obstacle()).isEqualTo(ProgramJudge.HOST_RETIRED);
  }

  @ParameterizedTest
  @CsvSource({
    "RIGHT, 0, 9, 9",
    "RIGHT, 3, 0, 1",
    "RIGHT, 8, 0, 1",
    "RIGHT, 5, 0, 0",
    "large, 5, 0, 9",
    "WRONG, 5, 0, 9",
    "CRASH, 1, 0, 9"
  })
  void theEdgeStatesSomeFirstRunsAndEveryFailureAreRepeated(
      String both, int sliceNumber, int edges, int repeated) throws Exception {
    ModelRunner cold = doing(both);
    Scorekeeper score =
        judge(
            cold,
            doing(both),
            StopLimits.NONE,
            new Slice(sliceNumber, 0, 9),
            new Batches(edges, 9, 1, 1));
    assertThat(score.obstacle()).isNull();
    assertThat(cold.runs()).isEqualTo(repeated);
    assertThat(score.tally().usage().peakMemoryMib())
        .isEqualTo(repeated == 0 ? null : both.equals("large") ? (Long) 3L : (Long) 2L);
  }

  @Test
  void pastTheBudgetANewProcessStillReachesTheStateThatTheHostGotWrong() throws Exception {
    ModelRunner host = only(3, Act.WRONG, 0);
    host.buffer = 100;
    Scorekeeper score =
        judge(
            only(3, Act.WRONG, 0),
            host,
            StopLimits.NONE.withTime(START, 0, NEVER, 1),
            new Slice(5, 0, 6),
            new Batches(0, 6, 6, 6));
    assertThat(answers)
        .extracting(JudgedAnswer::kind)
        .containsExactly(null, null, null, MismatchKind.WRONG_ANSWER);
    assertThat(score.obstacle()).isNull();
  }
}
