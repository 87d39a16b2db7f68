package clocksaudit.grade;

import clocksaudit.order.StateOrder;
import clocksaudit.referee.Distances;
import clocksaudit.referee.Referee;
import clocksaudit.tally.Histogram;
import clocksaudit.tally.Ledger;
import clocksaudit.tally.Tally;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * A solver's score on the solvable boards, or on the unsolvable ones.
 *
 * @param judged how many such boards were judged
 * @param scored how many of those count towards the score
 * @param percent the share of those that were answered right, or null if they are too few
 */
public record Score(long judged, long scored, @Nullable Double percent) {
  /** A sample with fewer shuffled boards than this gives no score. */
  static final int MIN_SAMPLE = 20;

  private static final long MAX_TENTHS_AFTER_A_FAILURE = 999;

  /**
   * In a sample, the chosen boards do not count. They are no fair sample, since they lie on one
   * path or look almost solved.
   *
   * @param complete whether every state of the problem was judged
   */
  public static Score of(
      boolean solvable, boolean complete, Ledger ledger, StateOrder order, Referee referee) {
    IntPredicate isOfItsKind = distance -> (distance != Distances.UNSOLVABLE) == solvable;
    Tally tally = ledger.tally();
    long judged = count(tally.statesByDistance(), isOfItsKind);
    long failed = count(tally.mismatchesByDistance(), isOfItsKind);
    long scored = judged;
    long wrong = failed;
    if (!complete) {
      scored -=
          order
              .chosenPositions()
              .filter(position -> ledger.hasAnyOf(position, position + 1))
              .filter(position -> isOfItsKind.test(referee.distance(order.at(position))))
              .count();
      wrong -= count(tally.chosenMismatchesByDistance(), isOfItsKind);
    }
    if (scored < (complete ? 1 : MIN_SAMPLE)) {
      return new Score(judged, scored, null);
    }
    // It is rounded down, so that 100 means that no board failed.
    long tenths = Math.floorDiv(1000 * (scored - wrong), scored);
    return new Score(
        judged,
        scored,
        (failed > 0 ? Math.min(tenths, MAX_TENTHS_AFTER_A_FAILURE) : tenths) / 10.0);
  }

  private static long count(Histogram byDistance, IntPredicate counts) {
    return byDistance.counts().keySet().stream()
        .filter(counts::test)
        .mapToLong(byDistance::count)
        .sum();
  }

  /** Whether there are such boards, but too few of them for a score. */
  boolean lacksBoards() {
    return judged > 0 && percent == null;
  }
}
