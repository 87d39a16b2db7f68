package clocksaudit.tally;

import clocksaudit.puzzle.Puzzle;
import clocksaudit.referee.Distances;
import java.io.Serializable;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** How many states have each value of each of the {@link Traits}. */
public final class TraitCounts implements Serializable {
  private final long[][] counts;

  public TraitCounts(Puzzle puzzle) {
    counts = new long[Traits.lengthTrait(puzzle) + 1][puzzle.faceCount()];
    counts[Traits.lengthTrait(puzzle)] = new long[Distances.UNSOLVABLE + 1];
  }

  public void add(int[] values) {
    for (int trait = 0; trait < counts.length; trait++) {
      counts[trait][values[trait]]++;
    }
  }

  public void merge(TraitCounts other) {
    for (int trait = 0; trait < counts.length; trait++) {
      for (int value = 0; value < counts[trait].length; value++) {
        counts[trait][value] += other.counts[trait][value];
      }
    }
  }

  public long count(int trait, int value) {
    return counts[trait][value];
  }

  public long states() {
    return LongStream.of(counts[0]).sum();
  }

  /** The values of this trait that occur, ascending. */
  public List<Integer> values(int trait) {
    return IntStream.range(0, counts[trait].length)
        .filter(value -> counts[trait][value] > 0)
        .boxed()
        .toList();
  }
}
