package clocksaudit.judge;

import static org.assertj.core.api.Assertions.assertThat;

import clocksaudit.Fixtures;
import clocksaudit.order.Batches;
import clocksaudit.order.Slice;
import clocksaudit.order.StateOrder;
import clocksaudit.puzzle.Answer;
import clocksaudit.puzzle.DialPuzzle;
import clocksaudit.puzzle.MismatchKind;
import clocksaudit.tally.Obstacle;
import clocksaudit.tally.PlacedMismatch;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** A slice of a program, whose judge and clock are models. Each call of the judge takes 10 ms. */
class ProgramSliceTest implements AttemptOutput {
  private static final DialPuzzle ROW = Fixtures.independent(3, 3);
  private static final long START = 5000;
  private static final long NEVER = StopLimits.UNLIMITED;

  private final StateOrder order = Fixtures.everyState(ROW);
  private final List<String> journal = new ArrayList<>();
  private long now = START;

  private SliceJudge slice(StopLimits limits) {
    return new SliceJudge(Fixtures.referee(ROW), order, limits, this, () -> now);
  }

  private static JudgedAnswer crash() {
    return JudgedAnswer.ofFault(MismatchKind.CRASHED, null, "");
  }

  /** Judges positions 3 to 19 one at a time, and returns how many were judged. */
  private long statesJudged(StopLimits limits, long failingPosition) throws Exception {
    BatchJudge judge =
        batch -> {
          now += 10;
          boolean fails = batch.states()[0] == order.at(failingPosition);
          return new BatchJudge.Result(
              List.of(fails ? crash() : new JudgedAnswer(new Answer(), null)), null);
        };
    return slice(limits).run(new Slice(0, 3, 20), new Batches(0, 27, 1, 1), judge).states();
  }

  @Test
  void eachStateIsJudgedOnceAndAMismatchKeepsItsPosition() throws Exception {
    assertThat(statesJudged(StopLimits.NONE, 7)).isEqualTo(17);
    assertThat(journal).containsExactly("mismatch at 7");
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

  @Test
  void whatARunShowsReachesTheJournalAtItsPositionThoughNothingIsJudged() throws Exception {
    Obstacle retired = Obstacle.HOST_RETIRED;
    SliceJudge slice = slice(StopLimits.NONE.withTime(NEVER, 0, NEVER, 9));
    BatchJudge judge =
        batch -> {
          assertThat(batch.required()).isEqualTo(6);
          batch.listener().timedOut(1);
          batch.listener().wentWrong(2, crash());
          return new BatchJudge.Result(List.of(), retired);
        };
    assertThat(slice.run(new Slice(0, 3, 20), new Batches(0, 27, 27, 27), judge).states()).isZero();
    assertThat(journal)
        .containsExactly("time-out at 4", "failure at 5 in a run up to 20", "retired");
    assertThat(slice.obstacle()).isEqualTo(retired);
  }

  @Override
  public void mismatch(PlacedMismatch failure, Answer answer) {
    assertThat(failure.isLocated()).isTrue();
    journal.add("mismatch at " + failure.position());
  }

  @Override
  public void answer(long state, Answer answer) {}

  @Override
  public void unlocatedMismatch(PlacedMismatch failure, Answer answer) {
    assertThat(failure.isLocated()).isFalse();
    journal.add("failure at " + failure.position() + " in a run up to " + failure.run().to());
  }

  @Override
  public void timedOut(long position) {
    journal.add("time-out at " + position);
  }

  @Override
  public void hostRetired() {
    journal.add("retired");
  }
}
