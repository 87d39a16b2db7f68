package clocksaudit.program.judge;

import static clocksaudit.program.judge.ModelRunner.LIMIT;
import static clocksaudit.program.judge.ModelRunner.only;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import clocksaudit.judge.StopLimits;
import clocksaudit.order.Batches;
import clocksaudit.order.Slice;
import clocksaudit.program.judge.ModelRunner.Act;
import clocksaudit.program.launch.RunResult;
import clocksaudit.program.launch.Timing;
import clocksaudit.puzzle.Answer;
import clocksaudit.puzzle.MismatchKind;
import clocksaudit.referee.Hash;
import clocksaudit.tally.Obstacle;
import clocksaudit.tally.Recurrence;
import clocksaudit.text.Text;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The searches, against programs that are models and a clock that is one too. */
class SearchesTest {
  private static List<JudgedAnswer> settle(ModelRunner model, int count) throws Exception {
    List<JudgedAnswer> judgedAnswers = model.judge(count);
    assertThat(model.obstacle).isNull();
    return judgedAnswers;
  }

  private static Map<Integer, MismatchKind> blamed(ModelRunner model, int count) throws Exception {
    List<JudgedAnswer> judgedAnswers = settle(model, count);
    assertThat(judgedAnswers).hasSize(count);
    Map<Integer, MismatchKind> blamed = new TreeMap<>();
    IntStream.range(0, count)
        .filter(i -> judgedAnswers.get(i).isWrong())
        .forEach(i -> blamed.put(i, judgedAnswers.get(i).kind()));
    return blamed;
  }

  @Test
  void blamesJustTheGuiltyAmongMixedFaultsWhateverTheBuffer() throws Exception {
    Map<Act, MismatchKind> kinds =
        Map.of(
            Act.WRONG,
            MismatchKind.WRONG_ANSWER,
            Act.CRASH,
            MismatchKind.CRASHED,
            Act.HANG,
            MismatchKind.TIMED_OUT,
            Act.NO_LINE,
            MismatchKind.MALFORMED);
    for (int seed = 0; seed < 400; seed++) {
      SplittableRandom random = new SplittableRandom(seed);
      int count = random.nextInt(1, 120);
      Map<Long, Act> faults = new TreeMap<>();
      Map<Integer, MismatchKind> due = new TreeMap<>();
      random
          .ints(random.nextInt(6), 0, count)
          .forEach(
              state -> {
                Act act =
                    List.of(Act.WRONG, Act.CRASH, Act.HANG, Act.NO_LINE).get(random.nextInt(4));
                faults.put((long) state, act);
                due.put(state, kinds.get(act));
              });
      ModelRunner model = new ModelRunner((state, before) -> faults.getOrDefault(state, Act.RIGHT));
      model.buffer = List.of(1, 7, 1000).get(random.nextInt(3));
      long pace = List.of(1, 40, 400).get(random.nextInt(3));
      model.cost = (state, before) -> 1 + Math.floorMod(Hash.mix(state), pace);
      model.startUp = List.of(0, 500).get(random.nextInt(2));
      assertThat(blamed(model, count)).as("seed %s", seed).isEqualTo(due);
    }
  }

  @Test
  void aRightProgramIsRunOnce() throws Exception {
    ModelRunner model = only(-1, Act.RIGHT, 0);
    model.cost = (state, before) -> LIMIT;
    assertThat(blamed(model, 500)).isEmpty();
    assertThat(model.runs()).isOne();
  }

  @ParameterizedTest
  @CsvSource({"1, 5", "16, 16", "1000, 16"})
  void findsACrashInFewRuns(int buffer, int mostRuns) throws Exception {
    ModelRunner model = only(700, Act.CRASH, 0);
    model.buffer = buffer;
    assertThat(blamed(model, 1000)).containsOnlyKeys(700);
    assertThat(model.runs()).isLessThanOrEqualTo(mostRuns);
  }

  @ParameterizedTest
  @CsvSource({"0, 50", "900, 50", "0, 600", "0, 1000"})
  void statesThatAreSlowTogetherAreNoFault(long startUp, long each) throws Exception {
    ModelRunner model = only(-1, Act.RIGHT, 0);
    model.buffer = 1000;
    model.startUp = startUp;
    model.cost = (state, before) -> each;
    assertThat(blamed(model, 400)).isEmpty();
  }

  @Test
  void aProgramThatFlushesIsNotRunAgainAndAgainAfterOneTimeOut() throws Exception {
    AtomicBoolean done = new AtomicBoolean();
    ModelRunner model =
        new ModelRunner(
            (state, before) -> state == 5 && !done.getAndSet(true) ? Act.HANG : Act.RIGHT);
    model.cost = (state, before) -> LIMIT / 4;
    assertThat(blamed(model, 1000)).isEmpty();
    assertThat(model.runs()).isLessThan(7);
  }

  @ParameterizedTest
  @CsvSource({"1, 0", "1, 5", "100000, 0", "100000, 5", "160, 0"})
  void aHangInALightProgramIsFoundWithinFiveLimitsThoughTheBudgetHasEnded(int buffer, int after)
      throws Exception {
    for (int at : new int[] {5, 77, 400, 9000, 16_383}) {
      ModelRunner model = only(at, Act.HANG, after);
      model.buffer = buffer;
      model.cost = (state, before) -> 0;
      model.startUp = 2;
      model.budget = 3;
      assertThat(model.judge(16_384))
          .hasSize(at + 1)
          .last()
          .matches(verdict -> verdict.kind() == MismatchKind.TIMED_OUT);
      assertThat(model.time).isLessThanOrEqualTo(5 * LIMIT);
    }
  }

  @ParameterizedTest
  @CsvSource({"0, 3", "20, 10", "100, 50", "300, 200", "0, 600", "0, 950"})
  void aRightProgramThatBuffersPassesItsWholeBatchOrSoonHasNoVerdict(long startUp, long each)
      throws Exception {
    for (long budget = 1; budget < 20 * LIMIT; budget += LIMIT / 3) {
      ModelRunner model = only(-1, Act.RIGHT, 0);
      model.buffer = 1000;
      model.startUp = startUp;
      model.cost = (state, before) -> each;
      model.budget = budget;
      assertThat(model.judge(500))
          .hasSize(model.obstacle == null ? 500 : 0)
          .noneMatch(JudgedAnswer::isWrong);
      // The run that is under way when the budget ends does not count towards the ten limits.
      assertThat(model.time - budget).isLessThanOrEqualTo(20 * LIMIT);
    }
  }

  @Test
  void aHangOnLongInputsIsNotExplainedByAShorterOneThatTakesAsLong() throws Exception {
    ModelRunner model = only(-1, Act.RIGHT, 0);
    model.buffer = 1000;
    model.cost = (state, before) -> model.runSizes.get(model.runs() - 1) > 400 ? 100 * LIMIT : 10;
    model.budget = 1;
    List<JudgedAnswer> answers = model.judge(500);
    assertThat(model.obstacle != null || answers.stream().anyMatch(JudgedAnswer::isWrong)).isTrue();
  }

  @ParameterizedTest
  @EnumSource(names = {"CRASHED", "TIMED_OUT"})
  void noAnswerCountsIfNoRunEndsWell(RunResult.Ending always) throws Exception {
    ModelRunner model =
        new ModelRunner((state, before) -> Act.RIGHT) {
          @Override
          RunResult ended(RunResult.Ending ending, CharSequence output, Timing timing) {
            // The last answer is not seen, as if it lacked its line end.
            String seen = output.toString().stripTrailing();
            return super.ended(always, seen, timing.at(timing.nanos(), timing.answers() - 1));
          }
        };
    assertThat(blamed(model, 40)).hasSize(40);
  }

  @Test
  void onlyTheFirstFiveTimeOutsAreConfirmed() throws Exception {
    ModelRunner model = new ModelRunner((state, before) -> Act.HANG);
    List<JudgedAnswer> answers = new ArrayList<>();
    new ProgramJudge(
            model.score(StopLimits.NONE, () -> 0, answers), Duration.ofNanos(LIMIT), model, null)
        .judge(new Slice(0, 0, 12), new Batches(0, 12, 1, 1));
    assertThat(answers).hasSize(12).allMatch(JudgedAnswer::isWrong);
    assertThat(model.runs()).isEqualTo(12 + 5);
  }

  @Test
  void aLongStartUpDoesNotExplainAHang() throws Exception {
    ModelRunner model = only(400, Act.HANG, 0);
    model.buffer = 1000;
    model.startUp = 900;
    model.cost = (state, before) -> 0;
    model.budget = 1;
    assertThat(model.judge(500)).isEmpty();
    assertThat(model.obstacle).isEqualTo(Obstacle.UNEXPLAINED);
    assertThat(model.time).isLessThan(13 * LIMIT);
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 40, 1000})
  void aStallAfterOtherStatesCannotHideAmongSlowOnes(int buffer) throws Exception {
    for (int at : new int[] {60, 150, 299}) {
      ModelRunner model = only(-1, Act.RIGHT, 0);
      model.buffer = buffer;
      model.startUp = 300;
      model.cost = (state, before) -> state == at && before >= 50 ? LIMIT + 100 : 40;
      assertThat(blamed(model, 300)).isEqualTo(Map.of(at, MismatchKind.TIMED_OUT));
    }
  }

  @Test
  void statesThatEachGrowSlowerWithinTheLimitAreNoFault() throws Exception {
    ModelRunner model = only(-1, Act.RIGHT, 0);
    model.buffer = 1000;
    model.cost = (state, before) -> 10L * before;
    assertThat(blamed(model, 90)).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({"CRASH, 1", "CRASH, 100", "HANG, 1", "HANG, 100", "NO_LINE, 1", "WRONG, 1"})
  void saysWhenAFaultNeedsOtherStates(Act act, int buffer) throws Exception {
    ModelRunner model = only(30, act, 5);
    model.buffer = buffer;
    assertThat(settle(model, 50).stream().filter(JudgedAnswer::isWrong))
        .singleElement()
        .extracting(JudgedAnswer::recurrence, verdict -> verdict.answer().printed())
        .containsExactly(Recurrence.RIGHT_ALONE, null);
  }

  @Test
  void aStateThatFailsAloneKeepsItsOwnWords() throws Exception {
    Answer answer = settle(only(30, Act.FLOOD, 0), 50).get(30).answer();
    assertThat(answer.detail()).isEqualTo("an answer of more than 1 MiB");
    assertThat(answer.printed())
        .isEqualTo(ModelRunner.REFEREE.rightOutput(new long[] {31}).substring(0, 1));
  }

  @Test
  void triesOnlyTheFirstWrongAnswersAlone() throws Exception {
    List<JudgedAnswer> judgedAnswers =
        settle(new ModelRunner((state, before) -> before > 0 ? Act.WRONG : Act.RIGHT), 7);
    assertThat(judgedAnswers)
        .extracting(verdict -> Text.head(verdict.recurrence().describe(1, ""), 5))
        .containsExactly("", "right", "right", "right", "right", "not r", "not r");
    assertThat(settle(new ModelRunner((state, before) -> Act.WRONG), 7))
        .allMatch(verdict -> verdict.isWrong() && verdict.recurrence() == Recurrence.UNTRIED);
  }

  @Test
  void aMissingLineAndAnExtraOneDoNotShiftTheBlame() throws Exception {
    for (List<Act> pair :
        List.of(List.of(Act.NO_LINE, Act.EXTRA_LINE), List.of(Act.EXTRA_LINE, Act.NO_LINE))) {
      assertThat(
              blamed(
                  new ModelRunner(
                      (state, before) ->
                          state == 10 ? pair.get(0) : state == 30 ? pair.get(1) : Act.RIGHT),
                  50))
          .isEqualTo(Map.of(10, MismatchKind.MALFORMED, 30, MismatchKind.MALFORMED));
    }
  }

  @Test
  void aBlankLineIsTheFaultOfTheStateThatAddsIt() throws Exception {
    assertThat(blamed(only(10, Act.BLANK_LINE, 0), 50))
        .isEqualTo(Map.of(10, MismatchKind.MALFORMED));
  }

  @Test
  void answersTooLongToHoldTogetherAreNoFault() throws Exception {
    assertThat(blamed(new ModelRunner((state, before) -> Act.LONG_LINE), 40)).isEmpty();
  }

  @Test
  void aCrashThatDoesNotRecurStillCountsAndATimeOutDoesNot() throws Exception {
    for (Act act : List.of(Act.CRASH, Act.HANG)) {
      for (long at : new long[] {0, 20, 49}) {
        AtomicBoolean done = new AtomicBoolean();
        assertThat(
                blamed(
                    new ModelRunner(
                        (state, before) -> state == at && !done.getAndSet(true) ? act : Act.RIGHT),
                    50))
            .isEqualTo(act == Act.CRASH ? Map.of((int) at, MismatchKind.CRASHED) : Map.of());
      }
    }
  }

  @Test
  void aCrashThatDoesNotRecurSaysSoAndShowsNoOtherStatesOutput() throws Exception {
    AtomicBoolean done = new AtomicBoolean();
    ModelRunner model =
        new ModelRunner(
            (state, before) -> state == 49 && !done.getAndSet(true) ? Act.CRASH : Act.RIGHT);
    assertThat(settle(model, 50).get(49))
        .extracting(JudgedAnswer::recurrence, verdict -> verdict.answer().printed())
        .containsExactly(Recurrence.NOT_REPEATED, null);
  }

  @ParameterizedTest
  @CsvSource({"2, false", "3, true"})
  void theRunThatWouldBlameATimeOutIsRepeated(int hangs, boolean blamed) throws Exception {
    AtomicInteger left = new AtomicInteger(hangs);
    ModelRunner model =
        new ModelRunner(
            (state, before) -> state == 20 && left.getAndDecrement() > 0 ? Act.HANG : Act.RIGHT);
    assertThat(blamed(model, 50)).isEqualTo(blamed ? Map.of(20, MismatchKind.TIMED_OUT) : Map.of());
  }

  @ParameterizedTest
  @EnumSource(names = {"WRONG", "CRASH"})
  void aFaultThatShowsOnlyOnceInTheSearchAfterATimeOutStillCounts(Act act) throws Exception {
    AtomicBoolean done = new AtomicBoolean();
    ModelRunner model =
        new ModelRunner((state, before) -> state == 30 && !done.getAndSet(true) ? act : Act.RIGHT);
    model.buffer = 1000;
    model.cost = (state, before) -> 50;
    assertThat(blamed(model, 60)).hasSize(1);
  }

  @Test
  void aRunThatIsCutShortKeepsTheAnswersThatItGave() throws Exception {
    ModelRunner model = new ModelRunner((state, before) -> Act.LONG_LINE);
    assertThat(settle(model, 20)).hasSize(20);
    assertThat(model.runSizes).containsExactly(20, 2);
  }

  @Test
  void aWrongAnswerInARunThatTimedOutIsNotForgotten() throws Exception {
    Set<Long> seen = new HashSet<>();
    ModelRunner model =
        new ModelRunner(
            (state, before) ->
                !seen.add(state)
                    ? Act.RIGHT
                    : state == 3 ? Act.WRONG : state == 9 ? Act.HANG : Act.RIGHT);
    assertThat(blamed(model, 20)).isEqualTo(Map.of(3, MismatchKind.WRONG_ANSWER));
  }

  @ParameterizedTest
  @CsvSource({"1, 0", "1, 20", "1000, 20"})
  void aWrongAnswerIsNotForgottenWhenTimeRunsOutAfterATimeOut(int buffer, int at) throws Exception {
    int caught = 0;
    for (int limits = 1; limits < 30; limits++) {
      ModelRunner model =
          new ModelRunner(
              (state, before) -> state == at ? Act.WRONG : state == 90 ? Act.HANG : Act.RIGHT);
      model.buffer = buffer;
      model.cost = (state, before) -> 100;
      model.budget = limits * LIMIT;
      List<JudgedAnswer> judgedAnswers = settle(model, 100);
      assertThat(judgedAnswers.size() > at && judgedAnswers.get(at).isWrong())
          .as("after %s limits", limits)
          .isEqualTo(model.showedWrong);
      caught += model.showedWrong ? 1 : 0;
    }
    assertThat(caught).isPositive();
  }

  @Test
  void aCrashIsNotForgottenWhenTimeRunsOutInTheSearch() throws Exception {
    ModelRunner model = only(3000, Act.CRASH, 0);
    model.buffer = 5000;
    model.startUp = 990;
    model.cost = (state, before) -> 0;
    model.budget = 1;
    assertThat(settle(model, 5000))
        .filteredOn(JudgedAnswer::isWrong)
        .extracting(JudgedAnswer::kind, JudgedAnswer::recurrence)
        .containsExactly(tuple(MismatchKind.CRASHED, Recurrence.NOT_LOCATED));
  }

  @Test
  void aMachineThatSlowsDownInTheSearchDoesNotFailARightProgram() throws Exception {
    ModelRunner model = only(-1, Act.RIGHT, 0);
    model.buffer = 1000;
    model.cost = (state, before) -> model.runs() < 40 ? 100 : 140;
    assertThat(blamed(model, 400)).isEmpty();
  }

  @Test
  void aSmallSlowdownAtAnyPointOfTheSearchDoesNotFailARightProgram() throws Exception {
    for (int run = 5; run < 30; run++) {
      int slowFrom = run;
      ModelRunner model = only(-1, Act.RIGHT, 0);
      model.buffer = 1000;
      model.cost = (state, before) -> model.runs() < slowFrom ? 600 : 630;
      assertThat(blamed(model, 30)).as("from run %s", run).isEmpty();
    }
  }

  @Test
  void theJournalHearsOfEachRunThatGoesWrongBeforeTheSearchGoesOn() throws Exception {
    ModelRunner crash = only(5, Act.CRASH, 0);
    crash.judge(9, 1);
    assertThat(crash.heard).containsExactly("crashed at 5", "crashed at 5");
    ModelRunner hang = only(5, Act.HANG, 0);
    hang.judge(9, 1);
    assertThat(hang.heard)
        .containsExactly("first time-out at 8", "first time-out at 5", "timed_out at 5");
    ModelRunner alone = only(0, Act.HANG, 0);
    alone.judge(1);
    assertThat(alone.heard).containsExactly("first time-out at 0");
  }

  @ParameterizedTest
  @EnumSource(names = {"RIGHT", "LONG_LINE"})
  void aSlowProgramWithALongAnswerFileIsNotTakenToPrintTooMuch(Act act) throws Exception {
    ModelRunner model = new ModelRunner((state, before) -> state < 30 ? act : Act.RIGHT);
    model.writesAFile = true;
    model.cost = (state, before) -> 100;
    assertThat(blamed(model, 60)).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 200, 1000})
  void aHangAtTheEndOfEveryLongInputIsFoundInFewRuns(int buffer) throws Exception {
    List<Integer> sizes = new ArrayList<>();
    ModelRunner model =
        new ModelRunner(
            (state, before) ->
                before >= 100 && before == sizes.get(sizes.size() - 1) - 1 ? Act.HANG : Act.RIGHT) {
          @Override
          public RunResult run(Request request, AnswerCounter counter, StopRule stop) {
            sizes.add((int) new String(request.input(), UTF_8).lines().count());
            assertThat(sizes).hasSizeLessThan(40);
            return super.run(request, counter, stop);
          }
        };
    model.buffer = buffer;
    assertThat(model.judge(256, 1))
        .hasSize(101)
        .last()
        .matches(answer -> answer.kind() == MismatchKind.TIMED_OUT);
  }

  @Test
  void anAnswerFileCannotHideASlowState() throws Exception {
    ModelRunner model = only(-1, Act.RIGHT, 0);
    model.writesAFile = true;
    model.cost = (state, before) -> state == 40 ? LIMIT + 1 : 100;
    assertThat(blamed(model, 60)).isEqualTo(Map.of(40, MismatchKind.TIMED_OUT));
  }

  @ParameterizedTest
  @ValueSource(ints = {20, 49})
  void aWrongAnswerByChanceIsNotBlamedOnTheStatesBeforeIt(int at) throws Exception {
    AtomicBoolean done = new AtomicBoolean();
    ModelRunner model =
        new ModelRunner(
            (state, before) -> state == at && !done.getAndSet(true) ? Act.WRONG : Act.RIGHT);
    assertThat(settle(model, 50).get(at).recurrence()).isEqualTo(Recurrence.NOT_REPEATED);
  }

  @Test
  void aFaultThatComesAndGoesAfterTheSameStatesIsNotBlamedOnThem() throws Exception {
    AtomicInteger turn = new AtomicInteger();
    ModelRunner model =
        new ModelRunner(
            (state, before) ->
                state == 20 && before > 0 && turn.getAndIncrement() % 2 == 0
                    ? Act.WRONG
                    : Act.RIGHT);
    assertThat(settle(model, 50).get(20).recurrence()).isEqualTo(Recurrence.NOT_REPEATED);
  }

  /**
   * Whatever the budget, a program passes only if no run of it has reached the state that hangs.
   */
  @Test
  void aHangThatARunHasReachedIsNeverPassed() throws Exception {
    int reachedAtAll = 0;
    for (int seed = 0; seed < 1500; seed++) {
      SplittableRandom random = new SplittableRandom(seed);
      int count = random.nextInt(2, 200);
      long guilty = random.nextInt(count);
      int after = random.nextBoolean() ? 0 : 1;
      long each = List.of(0, 3, 20, 200, 700).get(random.nextInt(5));
      AtomicBoolean reached = new AtomicBoolean();
      ModelRunner model =
          new ModelRunner(
              (state, before) -> state == guilty && before >= after ? Act.HANG : Act.RIGHT) {
            @Override
            RunResult ended(RunResult.Ending ending, CharSequence output, Timing timing) {
              boolean hung =
                  ending == RunResult.Ending.TIMED_OUT
                      && runSizes.get(runs() - 1) > guilty
                      && guilty >= after
                      && timing.nanos() > startUp + guilty * each;
              reached.compareAndSet(false, hung);
              return super.ended(ending, output, timing);
            }
          };
      model.cost = (state, before) -> each;
      model.startUp = List.of(1, 200, 290).get(random.nextInt(3));
      model.buffer = List.of(1, 8, 1000).get(random.nextInt(3));
      model.budget = random.nextLong(1, 12 * LIMIT);
      List<JudgedAnswer> answers = model.judge(count, 1);
      if (reached.get()) {
        reachedAtAll++;
        assertThat(model.obstacle != null || answers.stream().anyMatch(JudgedAnswer::isWrong))
            .as("seed %s", seed)
            .isTrue();
      }
    }
    assertThat(reachedAtAll).isGreaterThan(500);
  }

  @ParameterizedTest
  @CsvSource({"1, 0", "2, 1"})
  void aKillFromOutsideCountsOnlyTheSecondTime(int kills, int mismatches) throws Exception {
    for (int count : new int[] {1, 9}) {
      AtomicInteger left = new AtomicInteger(kills);
      ModelRunner model =
          new ModelRunner(
              (state, before) -> state == 0 && left.getAndDecrement() > 0 ? Act.KILLED : Act.RIGHT);
      assertThat(blamed(model, count)).hasSize(mismatches);
    }
  }

  @ParameterizedTest
  @CsvSource({"1, 0", "9, 0", "9, 1"})
  void aMachineThatIsTooBusyGivesNoVerdict(int count, int runsBefore) throws Exception {
    AtomicInteger left = new AtomicInteger(runsBefore);
    ModelRunner model =
        new ModelRunner(
            (state, before) ->
                state < count - 1
                    ? Act.RIGHT
                    : left.getAndDecrement() > 0 ? Act.HANG : Act.STARVED);
    assertThat(model.judge(count)).isEmpty();
    assertThat(model.obstacle).isEqualTo(Obstacle.UNEXPLAINED);
  }
}
