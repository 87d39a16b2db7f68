package clocksaudit.solver.user;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import org.junit.jupiter.api.Test;

class SolverClockTest {
  /** With this limit, polls are 10 ms apart. */
  private final SolverClock clock = new SolverClock(Duration.ofSeconds(1));

  private int pollsUntilItEnds(Runnable poll) {
    int polls = 0;
    while (!clock.hasTimedOut() && !clock.isStarved()) {
      poll.run();
      polls++;
    }
    return polls;
  }

  @Test
  void sleepingCountsInFull() {
    assertThat(pollsUntilItEnds(clock::addWaiting)).isEqualTo(101);
    assertThat(clock.hasTimedOut()).isTrue();
  }

  @Test
  void aSolverWithAFiftiethOfACoreGetsFiftyTimesAsLong() {
    assertThat(pollsUntilItEnds(() -> clock.addRunnable(200_000))).isEqualTo(5001);
    assertThat(clock.hasTimedOut()).isTrue();
  }

  @Test
  void aSolverThatGetsNoCoreIsStarvedAndHasNotTimedOut() {
    assertThat(pollsUntilItEnds(() -> clock.addRunnable(0))).isEqualTo(8001);
    assertThat(clock.hasTimedOut()).isFalse();
  }

  @Test
  void eachCallHasTheWholeLimit() {
    pollsUntilItEnds(clock::addWaiting);
    clock.reset();
    assertThat(pollsUntilItEnds(clock::addWaiting)).isEqualTo(101);
  }
}
