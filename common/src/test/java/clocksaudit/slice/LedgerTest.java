package clocksaudit.slice;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import clocksaudit.Fixtures;
import clocksaudit.message.UnfinishedException;
import clocksaudit.puzzle.Puzzle;
import clocksaudit.referee.Distances;
import clocksaudit.tally.Tally;
import java.util.function.IntPredicate;
import org.junit.jupiter.api.Test;

class LedgerTest {
  private static final Puzzle PUZZLE = Fixtures.independent(3, 3);

  private final Ledger ledger = new Ledger(PUZZLE, Fixtures.everyState(PUZZLE), 2);

  private void add(Slice claimed, Slice judged, IntPredicate fails) throws Exception {
    Tally tally =
        Fixtures.audit(PUZZLE, Fixtures.saying(PUZZLE, fails, "impossible"), judged, Long.MAX_VALUE)
            .tally;
    ledger.add(new Receipt(claimed, tally.mismatches(), "1", 10L * judged.size(), 0), tally);
  }

  private void add(int from, int to, IntPredicate fails) throws Exception {
    add(new Slice(0, from, to), new Slice(0, from, to), fails);
  }

  private void add(int from, int to) throws Exception {
    add(from, to, state -> false);
  }

  private void assertRefused(boolean stopped, String problem) {
    assertThatThrownBy(() -> ledger.checkCoverage(stopped))
        .isInstanceOf(UnfinishedException.class)
        .hasMessageContaining(problem);
  }

  @Test
  void acceptsSlicesInAnyOrderAndEmptyOnes() throws Exception {
    add(10, 27);
    add(10, 10);
    add(0, 10);
    ledger.checkCoverage(false);
    assertThat(ledger.tally().states()).isEqualTo(27);
    assertThat(ledger.timePerState()).hasMillis(10);
  }

  @Test
  void aSampleIsCoveredByItsOwnSize() throws Exception {
    Ledger sample =
        new Ledger(PUZZLE, new Selection(27, Fixtures.distances(PUZZLE).edgeStates(), 5), 1);
    add(0, 5);
    sample.add(ledger.receipts().get(0), ledger.tally());
    assertThatCode(() -> sample.checkCoverage(false)).doesNotThrowAnyException();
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
    ledger.checkCoverage(true);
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
    assertRefused(false, "in place of another");
  }

  @Test
  void knowsWhenToStop() throws Exception {
    Distances distances = Fixtures.distances(PUZZLE);
    add(0, 2, state -> state == 2);
    assertThat(ledger.hasEnoughMismatches()).isFalse();
    add(2, 3, state -> state == 6);
    assertThat(ledger.hasEnoughMismatches()).isTrue();
    assertThat(ledger.failsEveryOneMoveState(distances)).isFalse();
    add(3, 5, state -> state == 18);
    assertThat(ledger.failsEveryOneMoveState(distances)).isTrue();
  }
}
