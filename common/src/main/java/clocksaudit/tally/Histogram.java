package clocksaudit.tally;

import clocksaudit.referee.Distances;
import java.io.Serializable;
import java.util.SortedMap;
import java.util.TreeMap;

/** Counts by length. True distances index an array; a bad solver's lengths can be anything. */
public final class Histogram implements Serializable {
  private final long[] small = new long[Distances.UNSOLVABLE + 1];
  private final SortedMap<Integer, Long> large = new TreeMap<>();

  void add(int length, long count) {
    if (length < small.length) {
      small[length] += count;
    } else {
      large.merge(length, count, Long::sum);
    }
  }

  void merge(Histogram other) {
    other.counts().forEach(this::add);
  }

  Histogram plus(Histogram other) {
    Histogram sum = new Histogram();
    sum.merge(this);
    sum.merge(other);
    return sum;
  }

  public long count(int length) {
    return length < small.length ? small[length] : large.getOrDefault(length, 0L);
  }

  /** The lengths that occur, with their counts. */
  public SortedMap<Integer, Long> counts() {
    SortedMap<Integer, Long> counts = new TreeMap<>(large);
    for (int length = 0; length < small.length; length++) {
      if (small[length] > 0) {
        counts.put(length, small[length]);
      }
    }
    return counts;
  }
}
