package clocksaudit.judge;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import clocksaudit.program.TimeLimit;
import clocksaudit.program.Timing;
import clocksaudit.puzzle.Answer;
import clocksaudit.puzzle.MismatchKind;
import clocksaudit.referee.Hash;
import clocksaudit.tally.Obstacle;
import clocksaudit.tally.Recurrence;
import clocksaudit.text.Text;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiFunction;
import java.util.function.ToLongBiFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The searches, against programs that are models and a clock that is one too. */
class NewProcessJudgeTest {
  private static final long LIMIT = 1000;

  /** What a program does with a state, given those that its process had before. */
  private enum Act {
    RIGHT,
    WRONG,
    CRASH,
    HANG,
    NO_LINE,
    EXTRA_LINE,
    BLANK_LINE,
    LONG_LINE
  }

  private static class Model implements BatchRunner {
    final BiFunction<Long, long[], Act> acts;
    ToLongBiFunction<Long, long[]> cost = (state, before) -> 1;
    long startUp;
    int buffer = 1;
    int runs;
    long time;
    long budget = Long.MAX_VALUE;
    boolean showedWrong;
    final List<String> heard = new ArrayList<>();
    final Batch.Listener listener =
        new Batch.Listener() {
          @Override
          public void wentWrong(int index, JudgedAnswer judged) {
            heard.add(judged.kind() + " at " + index);
          }

          @Override
          public void timedOut(int index) {
            heard.add("first time-out at " + index);
          }
        };

    Model(BiFunction<Long, long[], Act> acts) {
      this.acts = acts;
    }

    /** Each line is the state that it answers rightly, -1 if it is wrong, or -2 if it is blank. */
    @Override
    public Outcome run(long[] states, TimeLimit limit, StopRule stop) {
      runs++;
      long start = time;
      List<Long> lines = new ArrayList<>();
      long now = startUp;
      Timing timing = Timing.START;
      int longLines = 0;
      for (int i = 0; i < states.length; i++) {
        long[] before = Arrays.copyOf(states, i);
        Act act = acts.apply(states[i], before);
        now += act == Act.HANG ? 1_000_000 * LIMIT : cost.applyAsLong(states[i], before);
        int seen = timing.answers();
        long expiry = limit.expiry(timing.lastAnswerNanos());
        time = start + Math.min(now, expiry);
        if (now > expiry) {
          return new TimedOut(
              judgedAnswers(states, lines.subList(0, seen)),
              timing.at(expiry, seen),
              fault(MismatchKind.TIMED_OUT));
        }
        timing = timing.at(now, seen);
        switch (act) {
          case CRASH -> {
            return new Failed(
                judgedAnswers(states, lines.subList(0, seen)), timing, fault(MismatchKind.CRASHED));
          }
          case WRONG -> lines.add(-1L);
          case EXTRA_LINE -> lines.addAll(List.of(-1L, states[i]));
          case BLANK_LINE -> lines.addAll(List.of(states[i], -2L));
          case NO_LINE -> {}
          default -> lines.add(states[i]);
        }
        if (act == Act.LONG_LINE && ++longLines > 3) {
          return new Stopped(judgedAnswers(states, lines.subList(0, i)), timing);
        }
        if (i < states.length - 1) {
          // The last answer is not in until the program has ended.
          timing =
              timing.at(
                  now,
                  lines.size() - seen >= buffer ? Math.min(lines.size(), states.length - 1) : seen);
          if (stop.stops(timing.answers(), timing.answers() > seen)) {
            return new Stopped(judgedAnswers(states, lines.subList(0, timing.answers())), timing);
          }
        }
      }
      boolean blank = lines.size() == states.length + 1 && lines.get(states.length) == -2;
      return lines.size() == states.length || blank
          ? new Answered(judgedAnswers(states, lines), timing, blank, false)
          : new Failed(judgedAnswers(states, lines), timing, fault(MismatchKind.MALFORMED));
    }

    private List<JudgedAnswer> judgedAnswers(long[] states, List<Long> lines) {
      showedWrong |= lines.contains(-1L);
      return IntStream.range(0, Math.min(states.length, lines.size()))
          .mapToObj(
              i ->
                  new JudgedAnswer(
                      new Answer(), lines.get(i) == states[i] ? null : MismatchKind.WRONG_ANSWER))
          .toList();
    }

    private static JudgedAnswer fault(MismatchKind kind) {
      return JudgedAnswer.ofFault(kind, "printed", "why");
    }

    BatchJudge.Result judge(int from, int to, int firstSize) throws Exception {
      Batch batch =
          new Batch(
              LongStream.range(from, to).toArray(), firstSize, () -> time >= budget, 0, listener);
      return new NewProcessJudge(this, Duration.ofNanos(LIMIT)).judge(batch);
    }
  }

  private static List<JudgedAnswer> settle(Model model, int count) throws Exception {
    List<JudgedAnswer> judgedAnswers = new ArrayList<>();
    for (int firstSize = count; judgedAnswers.size() < count && model.time < model.budget; ) {
      BatchJudge.Result result = model.judge(judgedAnswers.size(), count, firstSize);
      assertThat(result.obstacle()).isNull();
      judgedAnswers.addAll(result.judgedAnswers());
      firstSize = 2 * result.judgedAnswers().size();
    }
    return judgedAnswers;
  }

  private static Map<Integer, MismatchKind> blamed(Model model, int count) throws Exception {
    List<JudgedAnswer> judgedAnswers = settle(model, count);
    assertThat(judgedAnswers).hasSize(count);
    Map<Integer, MismatchKind> blamed = new TreeMap<>();
    IntStream.range(0, count)
        .filter(i -> judgedAnswers.get(i).isWrong())
        .forEach(i -> blamed.put(i, judgedAnswers.get(i).kind()));
    return blamed;
  }

  private static Model only(long guilty, Act act, int after) {
    return new Model(
        (state, before) -> state == guilty && before.length >= after ? act : Act.RIGHT);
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
      Model model = new Model((state, before) -> faults.getOrDefault(state, Act.RIGHT));
      model.buffer = List.of(1, 7, 1000).get(random.nextInt(3));
      long pace = List.of(1, 40, 400).get(random.nextInt(3));
      model.cost = (state, before) -> 1 + Math.floorMod(Hash.mix(state), pace);
      model.startUp = List.of(0, 500).get(random.nextInt(2));
      assertThat(blamed(model, count)).as("seed %s", seed).isEqualTo(due);
    }
  }

  @Test
  void aRightProgramIsRunOnce() throws Exception {
    Model model = only(-1, Act.RIGHT, 0);
    model.cost = (state, before) -> LIMIT;
    assertThat(blamed(model, 500)).isEmpty();
    assertThat(model.runs).isOne();
  }

  @ParameterizedTest
  @CsvSource({"1, 3", "16, 16", "1000, 16"})
  void findsACrashInFewRuns(int buffer, int mostRuns) throws Exception {
    Model model = only(700, Act.CRASH, 0);
    model.buffer = buffer;
    assertThat(blamed(model, 1000)).containsOnlyKeys(700);
    assertThat(model.runs).isLessThanOrEqualTo(mostRuns);
  }

  @ParameterizedTest
  @CsvSource({"0, 50", "900, 50", "0, 600", "0, 1000"})
  void statesThatAreSlowTogetherAreNoFault(long startUp, long each) throws Exception {
    Model model = only(-1, Act.RIGHT, 0);
    model.buffer = 1000;
    model.startUp = startUp;
    model.cost = (state, before) -> each;
    assertThat(blamed(model, 400)).isEmpty();
  }

  @Test
  void aProgramThatFlushesIsNotRunAgainAndAgainAfterOneTimeOut() throws Exception {
    AtomicBoolean done = new AtomicBoolean();
    Model model =
        new Model((state, before) -> state == 5 && !done.getAndSet(true) ? Act.HANG : Act.RIGHT);
    model.cost = (state, before) -> LIMIT / 4;
    assertThat(blamed(model, 1000)).isEmpty();
    assertThat(model.runs).isLessThan(6);
  }

  @ParameterizedTest
  @CsvSource({"1, 0", "1, 5", "100000, 0", "100000, 5", "160, 0"})
  void aHangInALightProgramIsFoundWithinFiveLimitsThoughTheBudgetHasEnded(int buffer, int after)
      throws Exception {
    for (int at : new int[] {5, 77, 400, 9000, 16_383}) {
      Model model = only(at, Act.HANG, after);
      model.buffer = buffer;
      model.cost = (state, before) -> 0;
      model.startUp = 2;
      model.budget = 3;
      assertThat(model.judge(0, 16_384, 16_384).judgedAnswers())
          .hasSize(at + 1)
          .last()
          .matches(verdict -> verdict.kind() == MismatchKind.TIMED_OUT);
      assertThat(model.time).isLessThanOrEqualTo(5 * LIMIT);
    }
  }

  @ParameterizedTest
  @CsvSource({"0, 3", "20, 10", "100, 50", "300, 200", "0, 600", "0, 950"})
  void aRightProgramThatBuffersOverrunsItsBudgetByFourLimitsAtMost(long startUp, long each)
      throws Exception {
    for (long budget = 1; budget < 20 * LIMIT; budget += LIMIT / 3) {
      Model model = only(-1, Act.RIGHT, 0);
      model.buffer = 1000;
      model.startUp = startUp;
      model.cost = (state, before) -> each;
      model.budget = budget;
      assertThat(settle(model, 500)).isNotEmpty().noneMatch(JudgedAnswer::isWrong);
      assertThat(model.time - budget).isLessThanOrEqualTo(4 * LIMIT);
    }
  }

  @Test
  void aLongStartUpDoesNotExplainAHang() throws Exception {
    Model model = only(400, Act.HANG, 0);
    model.buffer = 1000;
    model.startUp = 900;
    model.cost = (state, before) -> 0;
    model.budget = 1;
    assertThat(model.judge(0, 500, 500))
        .isEqualTo(new BatchJudge.Result(List.of(), Obstacle.UNEXPLAINED));
    assertThat(model.time).isLessThan(13 * LIMIT);
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 40, 1000})
  void aStallAfterOtherStatesCannotHideAmongSlowOnes(int buffer) throws Exception {
    for (int at : new int[] {60, 150, 299}) {
      Model model = only(-1, Act.RIGHT, 0);
      model.buffer = buffer;
      model.startUp = 300;
      model.cost = (state, before) -> state == at && before.length >= 50 ? LIMIT + 100 : 40;
      assertThat(blamed(model, 300)).isEqualTo(Map.of(at, MismatchKind.TIMED_OUT));
    }
  }

  @Test
  void statesThatEachGrowSlowerWithinTheLimitAreNoFault() throws Exception {
    Model model = only(-1, Act.RIGHT, 0);
    model.buffer = 1000;
    model.cost = (state, before) -> 10L * before.length;
    assertThat(blamed(model, 90)).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({"CRASH, 1", "CRASH, 100", "HANG, 1", "HANG, 100", "NO_LINE, 1", "WRONG, 1"})
  void saysWhenAFaultNeedsOtherStates(Act act, int buffer) throws Exception {
    Model model = only(30, act, 5);
    model.buffer = buffer;
    assertThat(settle(model, 50).stream().filter(JudgedAnswer::isWrong))
        .singleElement()
        .extracting(JudgedAnswer::recurrence, verdict -> verdict.answer().printed())
        .containsExactly(Recurrence.RIGHT_ALONE, null);
  }

  @Test
  void aStateThatFailsAloneKeepsItsOwnWords() throws Exception {
    Answer answer = settle(only(30, Act.CRASH, 0), 50).get(30).answer();
    assertThat(List.of(answer.detail(), answer.printed())).containsExactly("why", "printed");
  }

  @Test
  void triesOnlyTheFirstWrongAnswersAlone() throws Exception {
    List<JudgedAnswer> judgedAnswers =
        settle(new Model((state, before) -> before.length > 0 ? Act.WRONG : Act.RIGHT), 7);
    assertThat(judgedAnswers)
        .extracting(verdict -> Text.head(verdict.recurrence().describe(1, ""), 5))
        .containsExactly("", "right", "right", "right", "right", "not r", "not r");
    assertThat(settle(new Model((state, before) -> Act.WRONG), 7))
        .allMatch(verdict -> verdict.isWrong() && verdict.recurrence() == Recurrence.UNTRIED);
  }

  @Test
  void aMissingLineAndAnExtraOneDoNotShiftTheBlame() throws Exception {
    for (List<Act> pair :
        List.of(List.of(Act.NO_LINE, Act.EXTRA_LINE), List.of(Act.EXTRA_LINE, Act.NO_LINE))) {
      assertThat(
              blamed(
                  new Model(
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
    assertThat(blamed(new Model((state, before) -> Act.LONG_LINE), 20)).isEmpty();
  }

  @Test
  void aCrashThatDoesNotRecurStillCountsAndATimeOutDoesNot() throws Exception {
    for (Act act : List.of(Act.CRASH, Act.HANG)) {
      for (long at : new long[] {0, 20, 49}) {
        AtomicBoolean done = new AtomicBoolean();
        assertThat(
                blamed(
                    new Model(
                        (state, before) -> state == at && !done.getAndSet(true) ? act : Act.RIGHT),
                    50))
            .isEqualTo(act == Act.CRASH ? Map.of((int) at, MismatchKind.CRASHED) : Map.of());
      }
    }
  }

  @Test
  void aCrashThatDoesNotRecurSaysSoAndShowsNoOtherStatesOutput() throws Exception {
    AtomicBoolean done = new AtomicBoolean();
    Model model =
        new Model((state, before) -> state == 49 && !done.getAndSet(true) ? Act.CRASH : Act.RIGHT);
    assertThat(settle(model, 50).get(49))
        .extracting(JudgedAnswer::recurrence, verdict -> verdict.answer().printed())
        .containsExactly(Recurrence.NOT_REPEATED, null);
  }

  @ParameterizedTest
  @CsvSource({"2, false", "3, true"})
  void theRunThatWouldBlameATimeOutIsRepeated(int hangs, boolean blamed) throws Exception {
    AtomicInteger left = new AtomicInteger(hangs);
    Model model =
        new Model(
            (state, before) -> state == 20 && left.getAndDecrement() > 0 ? Act.HANG : Act.RIGHT);
    assertThat(blamed(model, 50)).isEqualTo(blamed ? Map.of(20, MismatchKind.TIMED_OUT) : Map.of());
  }

  @ParameterizedTest
  @EnumSource(names = {"WRONG", "CRASH"})
  void aFaultThatShowsOnlyOnceInTheSearchAfterATimeOutStillCounts(Act act) throws Exception {
    AtomicBoolean done = new AtomicBoolean();
    Model model =
        new Model((state, before) -> state == 30 && !done.getAndSet(true) ? act : Act.RIGHT);
    model.buffer = 1000;
    model.cost = (state, before) -> 50;
    assertThat(blamed(model, 60)).hasSize(1);
  }

  @Test
  void aRunThatIsCutShortKeepsTheAnswersThatItGave() throws Exception {
    Model model = new Model((state, before) -> Act.LONG_LINE);
    assertThat(model.judge(0, 20, 20).judgedAnswers()).hasSize(3);
  }

  @Test
  void aWrongAnswerInARunThatTimedOutIsNotForgotten() throws Exception {
    Set<Long> seen = new HashSet<>();
    Model model =
        new Model(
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
      Model model =
          new Model(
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
    Model model = only(3000, Act.CRASH, 0);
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
    Model model = only(-1, Act.RIGHT, 0);
    model.buffer = 1000;
    model.cost = (state, before) -> model.runs < 40 ? 100 : 140;
    assertThat(blamed(model, 400)).isEmpty();
  }

  @Test
  void theJournalHearsOfEachRunThatGoesWrongBeforeTheSearchGoesOn() throws Exception {
    Model crash = only(5, Act.CRASH, 0);
    crash.judge(0, 9, 9);
    assertThat(crash.heard).containsExactly("crashed at 5", "crashed at 5");
    Model hang = only(5, Act.HANG, 0);
    hang.judge(0, 9, 9);
    assertThat(hang.heard)
        .containsExactly("first time-out at 5", "first time-out at 5", "timed_out at 5");
    Model alone = only(0, Act.HANG, 0);
    alone.judge(0, 1, 1);
    assertThat(alone.heard).containsExactly("first time-out at 0");
  }

  @Test
  void whenEachStateRunsAloneEarlierWrongAnswersAreSavedBeforeATimeOutIsTriedAgain()
      throws Exception {
    Model model =
        new Model((state, before) -> state == 1 ? Act.WRONG : state == 3 ? Act.HANG : Act.RIGHT) {
          @Override
          public List<Outcome> runEach(long[] states, TimeLimit limit) {
            return LongStream.of(states)
                .mapToObj(state -> run(new long[] {state}, limit, StopRule.NEVER))
                .toList();
          }
        };
    new NewProcessJudge(model, Duration.ofNanos(LIMIT))
        .judgeEach(new Batch(new long[] {0, 1, 2, 3}, 4, () -> false, 0, model.listener));
    assertThat(model.heard).containsExactly("wrong_answer at 1", "first time-out at 3");
  }
}
