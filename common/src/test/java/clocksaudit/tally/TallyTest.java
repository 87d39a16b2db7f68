package clocksaudit.tally;

import static clocksaudit.Fixtures.LIGHTS;
import static clocksaudit.Fixtures.answer;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import clocksaudit.Fixtures;
import clocksaudit.judge.AttemptOutput;
import clocksaudit.judge.StopLimits;
import clocksaudit.order.Range;
import clocksaudit.order.Slice;
import clocksaudit.order.StateOrder;
import clocksaudit.order.StateSpace;
import clocksaudit.problem.Problem;
import clocksaudit.problem.ProblemFile;
import clocksaudit.puzzle.Answer;
import clocksaudit.puzzle.DialPuzzle;
import clocksaudit.puzzle.MismatchKind;
import clocksaudit.referee.Distances;
import clocksaudit.referee.Referee;
import clocksaudit.solver.Solver;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TallyTest {
  private static final DialPuzzle PAIR = Fixtures.independent(2, 3);

  /** All that can be read from a tally. */
  private static List<Object> view(DialPuzzle puzzle, Tally tally) {
    List<Long> traits =
        Trait.all(puzzle).stream()
            .flatMap(
                trait ->
                    tally.failing().values(trait).stream()
                        .map(value -> tally.failing().count(trait, value)))
            .toList();
    return List.of(
        tally.states(),
        tally.solvableStates(),
        tally.sumOfStates(),
        tally.mismatches(),
        tally.mismatchesByKind(),
        tally.simplest(),
        tally.digest(),
        tally.statistics(),
        tally.lengths(),
        traits);
  }

  private static Tally judge(Slice slice) throws Exception {
    return Fixtures.audit(
            LIGHTS,
            Fixtures.saying(LIGHTS, state -> state % 97 < 3, "1 1 ".repeat(150).strip()),
            slice,
            Long.MAX_VALUE)
        .tally;
  }

  @Test
  void mergingInAnyOrderAndGroupingEqualsJudgingAtOnce() throws Exception {
    List<Object> whole = view(LIGHTS, judge(new Slice(0, 0, 9000)));
    Random random = new Random(7);
    for (int parts = 2; parts < 9; parts++) {
      List<Tally> tallies = new ArrayList<>(List.of(new Tally(LIGHTS)));
      for (Range range : new Range(0, 9000).cut(parts)) {
        Slice slice = new Slice(0, range.from(), range.to());
        tallies.add(judge(slice));
      }
      while (tallies.size() > 1) {
        Collections.shuffle(tallies, random);
        Tally taken = tallies.remove(0);
        tallies.get(0).merge(taken);
      }
      assertThat(view(LIGHTS, tallies.get(0))).isEqualTo(whole);
    }
  }

  @Test
  void clocksHasTheKnownStatistics() throws Exception {
    Tally tally = Fixtures.audit(Fixtures.CLOCKS, Fixtures.right(Fixtures.CLOCKS)).tally;
    assertThat(tally.statistics()).isEqualTo(new Statistics(0, 27, 13.5, 13.5, Math.sqrt(11.25)));
    assertThat(tally.digest()).as("stored reports hold this digest").isEqualTo("384fef53eb14612e");
  }

  @Test
  void faultsCountsAndSamplesKeepTheDigestsThatStoredReportsHold() throws Exception {
    DialPuzzle row = Fixtures.independent(6, 3);
    Solver right = Fixtures.right(row);
    Solver crashing =
        (state, answer) -> {
          right.solve(state, answer);
          if (state >= 726) {
            answer.setFault(MismatchKind.CRASHED, null);
          }
        };
    assertThat(Fixtures.audit(row, crashing).tally.digest()).isEqualTo("8854ebd5a2567a6b");

    Problem flip = ProblemFile.load("poj-1753");
    Distances distances = Fixtures.distances(flip);
    Solver counting =
        (state, answer) -> {
          if (distances.of(state) == Distances.UNSOLVABLE) {
            answer.setImpossible();
          } else {
            answer.setCountOnly(distances.of(state) == 0 ? 4 : distances.of(state));
          }
        };
    Tally sample =
        Fixtures.judge(
            Fixtures.score(
                new Referee(flip, distances),
                StateOrder.sampleOrder(new StateSpace(flip), distances, 100),
                StopLimits.NONE,
                AttemptOutput.NONE),
            new Slice(0, 0, 100),
            counting);
    assertThat(sample.digest()).isEqualTo("9c9f0fe2042215d6");
    assertThat(sample.row(4)).isEqualTo(new LengthRow(4, 14, 14, 0));
  }

  @Test
  void costlyFailuresAddUpOverSlices() throws Exception {
    Tally tally = new Tally(PAIR);
    tally.merge(
        Fixtures.audit(PAIR, (state, answer) -> answer.setFault(MismatchKind.TIMED_OUT, null))
            .tally);
    assertThat(
            StopLimits.onMismatches(99, 20, StopLimits.UNLIMITED).after(tally).failures().costly())
        .isEqualTo(11);
  }

  @Test
  void theMedianIsTheMiddleAnswerOrHalfwayBetweenTwo() {
    assertThat(Statistics.of(new TreeMap<>(Map.of(1, 1L, 2, 1L, 9, 1L))).medianLength())
        .isEqualTo(2);
    assertThat(Statistics.of(new TreeMap<>(Map.of(1, 2L, 4, 1L, 9, 1L))).medianLength())
        .isEqualTo(2.5);
    assertThat(new Tally(PAIR).statistics()).isNull();
  }

  @ParameterizedTest
  @ValueSource(ints = {6, 256, 1500, 1501, 1502})
  void countsAnAnswerThatIsTooLongAtItsOwnLength(int length) throws Exception {
    int faces = IntStream.of(3, 2, 19).filter(each -> length % each == 0).findFirst().orElseThrow();
    DialPuzzle stuck = Fixtures.puzzle(2, faces, List.of(List.of(1)));
    long unsolvable = stuck.states() - 1;
    Tally tally =
        Fixtures.audit(
                stuck,
                Fixtures.saying(
                    stuck, state -> state == 0 || state == unsolvable, "1 ".repeat(length).strip()))
            .tally;
    assertThat(tally.lengths())
        .hasSize(stuck.faceCount() + 1)
        .startsWith(new LengthRow(0, 1, 0, 1), new LengthRow(1, 1, 1, 0))
        .endsWith(new LengthRow(length, 0, 1, 0));
    assertThat(tally.solvableStates()).isEqualTo(stuck.faceCount());
    assertThat(tally.mismatchesByKind())
        .isEqualTo(Map.of(MismatchKind.NOT_SHORTEST, 1L, MismatchKind.WRONG_ANSWER, 1L));
    assertThat(tally.simplest())
        .map(PlacedMismatch::mismatch)
        .extracting(Mismatch::state, Mismatch::expected)
        .containsExactly(tuple(0L, ""), tuple(unsolvable, "impossible"));
  }

  @Test
  void countsAShortestAnswerThatIsNotTheLowestAsASolution() throws Exception {
    Tally tally = Fixtures.audit(PAIR, Fixtures.saying(PAIR, state -> state == 8, "2 1")).tally;
    assertThat(tally.row(2)).isEqualTo(new LengthRow(2, 3, 3, 1));
  }

  @Test
  void doesNotCountAWrongAnswerAsASolution() throws Exception {
    Tally tally = Fixtures.audit(PAIR, Fixtures.saying(PAIR, state -> state == 8, "1 1")).tally;
    assertThat(tally.row(2)).isEqualTo(new LengthRow(2, 3, 2, 1));
  }

  @Test
  void keepsTheSimplestMismatchesAndAnUnsolvableOneCutToLength() throws Exception {
    Fixtures.Outcome outcome =
        Fixtures.audit(
            LIGHTS, Fixtures.saying(LIGHTS, state -> state % 50 == 1, "1 ".repeat(600).strip()));
    List<Mismatch> sorted =
        outcome.mismatches.stream()
            .sorted(Comparator.comparingInt(Mismatch::distance).thenComparingLong(Mismatch::state))
            .toList();
    Stream<Mismatch> firstUnsolvable =
        sorted.stream().filter(row -> row.bfsDistance() == null).limit(1);
    assertThat(outcome.tally.simplest())
        .map(PlacedMismatch::mismatch)
        .isEqualTo(Stream.concat(sorted.stream().limit(19), firstUnsolvable).toList());
    assertThat(outcome.mismatches.get(0).actual()).hasSize(1000);
    assertThat(outcome.tally.failing().states()).isEqualTo(outcome.mismatches.size());
  }

  @Test
  void readsTheDialsTheMovesAndTheLengthAsTraits() {
    Referee referee = Fixtures.referee(PAIR);
    assertThat(Trait.all(PAIR))
        .map(new Traits(referee, Fixtures.state(PAIR, "1 2"))::of)
        .containsExactly(1, 2, 2, 1, 3);
    assertThat(Trait.all(PAIR))
        .map(new Traits(referee, Fixtures.state(PAIR, "2 0"))::of)
        .containsExactly(2, 0, 1, 0, 1);
  }

  @Test
  void countsTheTraitsOfTheFailingStates() throws Exception {
    TraitCounts failing =
        Fixtures.audit(PAIR, Fixtures.saying(PAIR, state -> state == 3 || state == 5, ""))
            .tally
            .failing();
    assertThat(failing.count(Trait.cell(0), 1)).isEqualTo(2);
    assertThat(failing.values(Trait.cell(1))).containsExactly(0, 2);
  }

  @Test
  void keepsTheSlowestStateAndThePeakMemoryOfAnyRun() {
    Tally tally = new Tally(PAIR);
    Tally other = new Tally(PAIR);
    tally.addUsage(new PeakUsage(5, 1, null));
    tally.addUsage(new PeakUsage(2, 2, null));
    assertThat(tally.usage()).isEqualTo(new PeakUsage(5, 1, null));
    other.addUsage(new PeakUsage(3, 3, 70L));
    tally.merge(other);
    tally.addUsage(new PeakUsage(9, 4, 20L));
    assertThat(tally.usage()).isEqualTo(new PeakUsage(9, 4, 70L));
  }

  @Test
  void theDigestTellsEveryAnswerAndStateApart() {
    List<Answer> answers =
        new ArrayList<>(
            Stream.of(
                    "",
                    "impossible",
                    "1",
                    "1 1",
                    "1 2",
                    "2 1",
                    "1 1 1 1 1 1 1 1",
                    "1 1 1 1 1 1 1 1 1",
                    "1 1 1 1 1 1 1 1 2")
                .map(Fixtures::answer)
                .toList());
    for (int count = 1; count < 3; count++) {
      answers.add(new Answer());
      answers.get(answers.size() - 1).setCountOnly(count);
    }
    answers.addAll(
        List.of(
            fault(MismatchKind.CRASHED, "a"),
            fault(MismatchKind.TIMED_OUT, "a"),
            fault(MismatchKind.MALFORMED, "a"),
            fault(MismatchKind.MALFORMED, "b")));
    assertThat(
            answers.stream()
                .flatMap(answer -> Stream.of(Digest.of(0, answer), Digest.of(1, answer))))
        .doesNotHaveDuplicates();
  }

  @Test
  void theDigestIgnoresWhatABufferHeldBeforeAndWhatACrashPrinted() {
    Answer reused = answer("9 8 7 6 5 4 3 2 1");
    reused.clear();
    reused.add(0, 1);
    reused.add(5, 0);
    assertThat(Digest.of(3, reused)).isEqualTo(Digest.of(3, answer("1")));
    assertThat(Digest.of(3, fault(MismatchKind.CRASHED, "1")))
        .isEqualTo(Digest.of(3, fault(MismatchKind.CRASHED, "1 2")));
  }

  private static Answer fault(MismatchKind kind, String printed) {
    Answer answer = new Answer();
    answer.setFault(kind, printed);
    return answer;
  }
}
