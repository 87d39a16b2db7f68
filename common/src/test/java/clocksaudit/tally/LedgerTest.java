package clocksaudit.tally;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import clocksaudit.Fixtures;
import clocksaudit.order.Range;
import clocksaudit.order.Slice;
import clocksaudit.order.StateOrder;
import clocksaudit.order.StateSpace;
import clocksaudit.problem.Problem;
import clocksaudit.puzzle.DialPuzzle;
import clocksaudit.text.UnfinishedException;
import java.util.function.LongPredicate;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LedgerTest {
  private static final DialPuzzle PUZZLE = Fixtures.independent(3, 3);

  private final Ledger ledger = new Ledger(PUZZLE, Fixtures.everyState(PUZZLE));

  private static TaskResult result(Slice judged, String version, Tally tally) {
    return new TaskResult(
        new Attempt(judged, tally.mismatches(), "1", 0, "", version, false), tally, 0, null);
  }

  private void add(Slice claimed, Slice judged, LongPredicate fails) throws Exception {
    Tally tally =
        Fixtures.audit(PUZZLE, Fixtures.saying(PUZZLE, fails, "impossible"), judged, Long.MAX_VALUE)
            .tally;
    ledger.add(result(claimed, "first", tally));
  }

  private void add(int from, int to, LongPredicate fails) throws Exception {
    add(new Slice(0, from, to), new Slice(0, from, to), fails);
  }

  private void add(int from, int to) throws Exception {
    add(from, to, state -> false);
  }

  private void assertRefused(boolean stopped, String problem) {
    assertThatThrownBy(() -> ledger.checkCoverage(stopped ? StopReason.STOP_AFTER : null))
        .isInstanceOf(UnfinishedException.class)
        .hasMessageContaining(problem);
  }

  @Test
  void acceptsSlicesInAnyOrderAndEmptyOnes() throws Exception {
    add(10, 27);
    add(10, 10);
    add(0, 10);
    ledger.checkCoverage(null);
    assertThat(ledger.tally().states()).isEqualTo(27);
    assertThat(ledger.gaps(0, 27)).isEmpty();
  }

  @Test
  void aSampleIsCoveredByItsOwnSize() throws Exception {
    Ledger sample =
        new Ledger(
            PUZZLE,
            StateOrder.sampleOrder(
                new StateSpace(Problem.of(PUZZLE)), Fixtures.distances(PUZZLE), 5));
    add(0, 5);
    sample.add(result(new Slice(0, 0, 5), null, ledger.tally()));
    assertThatCode(() -> sample.checkCoverage(null)).doesNotThrowAnyException();
  }

  @Test
  void refusesALostSliceEvenInAStoppedRunThatWouldPass() throws Exception {
    add(0, 26);
    assertRefused(false, "26 of 27");
    assertRefused(true, "26 of 27");
  }

  @Test
  void allowsAGapOnlyInARunStoppedForItsMismatches() throws Exception {
    add(0, 20, state -> state == 0);
    ledger.checkCoverage(StopReason.COSTLY_FAILURES);
    assertRefused(false, "20 of 27");
  }

  @Test
  void refusesAnOverlapThatMakesUpForAGap() throws Exception {
    add(0, 10);
    add(9, 26);
    assertRefused(false, "overlaps");
  }

  @Test
  void refusesASliceOutsideTheSelection() throws Exception {
    add(new Slice(0, 1, 28), new Slice(0, 0, 27), state -> false);
    assertRefused(false, "past the last state");
  }

  @Test
  void refusesAReceiptForStatesThatWereNotTallied() throws Exception {
    add(new Slice(0, 0, 27), new Slice(0, 0, 26), state -> false);
    assertRefused(false, "disagree");
  }

  @Test
  void refusesTheRightNumberOfTheWrongStates() throws Exception {
    add(0, 20);
    add(new Slice(1, 20, 27), new Slice(1, 10, 17), state -> false);
    assertRefused(false, "checksum of the judged states");
  }

  @Test
  void knowsWhatIsLeftAndAllowsThatOnlyWhenTimeIsUp() throws Exception {
    add(3, 10);
    add(10, 12);
    add(20, 25);
    assertThat(ledger.gaps(0, 27))
        .containsExactly(new Range(0, 3), new Range(12, 20), new Range(25, 27));
    assertThat(ledger.gaps(5, 15)).containsExactly(new Range(12, 15));
    ledger.checkCoverage(StopReason.TIME_BUDGET);
  }

  @ParameterizedTest
  @CsvSource({"0, 5, true", "0, 6, false", "9, 12, false", "10, 12, true", "6, 8, false"})
  void knowsWhetherARangeIsNew(int from, int to, boolean isNew) throws Exception {
    add(5, 10);
    assertThat(ledger.hasAnyOf(from, to)).isNotEqualTo(isNew);
  }

  @Test
  void refusesASecondVersionOfTheProgram() throws Exception {
    add(0, 5);
    assertThat(ledger.version()).isEqualTo("first");
    assertThatThrownBy(() -> ledger.add(result(new Slice(0, 5, 5), "second", new Tally(PUZZLE))))
        .hasMessageContaining("would mix two versions");
  }
}
