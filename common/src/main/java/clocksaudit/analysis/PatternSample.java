package clocksaudit.analysis;

import clocksaudit.order.Range;
import clocksaudit.order.StateOrder;
import clocksaudit.referee.Hash;
import clocksaudit.referee.Referee;
import clocksaudit.tally.TraitCounts;
import clocksaudit.tally.Traits;
import java.util.List;
import java.util.function.Consumer;

/**
 * The judged states that failures are compared with, to tell whether what those share is common to
 * all. Up to a limit they are all the judged states. Above it, one position is picked from each of
 * some blocks of equal size.
 */
final class PatternSample {
  static final long MAX_STATES = 1 << 19;

  private final Referee referee;
  private final StateOrder order;
  private final List<Range> judged;
  private final long blockSize;

  PatternSample(Referee referee, StateOrder order, List<Range> judged) {
    this.referee = referee;
    this.order = order;
    this.judged = judged;
    blockSize = (judged.stream().mapToLong(Range::size).sum() - 1) / MAX_STATES + 1;
  }

  /** Whether it holds every judged state, so that its counts are exact. */
  boolean isWhole() {
    return blockSize == 1;
  }

  TraitCounts traits() {
    TraitCounts counts = new TraitCounts(referee.problem().puzzle());
    forEach(counts::add);
    return counts;
  }

  /** For each condition, how many of its states meet that one and all those before it. */
  long[] fitting(List<Condition> conditions) {
    long[] counts = new long[conditions.size()];
    forEach(
        state -> {
          for (int i = 0; i < counts.length && conditions.get(i).holds(state); i++) {
            counts[i]++;
          }
        });
    return counts;
  }

  /** The positions that are drawn do not depend on how the work was cut. */
  private void forEach(Consumer<Traits> action) {
    for (Range range : judged) {
      for (long start = range.from() / blockSize * blockSize;
          start < range.to();
          start += blockSize) {
        long position = start + Math.floorMod(Hash.mix(start), blockSize);
        if (range.holds(position)) {
          action.accept(new Traits(referee, order.at(position)));
        }
      }
    }
  }
}
