package clocksaudit.tally;

import clocksaudit.puzzle.Puzzle;
import clocksaudit.referee.Distances;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** How many states have each value of each {@link Trait}. */
public final class TraitCounts implements Serializable {
  /** By sort, then by index, then by value. */
  private final long[][][] counts;

  public TraitCounts(Puzzle puzzle) {
    counts =
        new long[][][] {
          new long[puzzle.cells()][puzzle.faceCount()],
          new long[Trait.moves(puzzle)][puzzle.faceCount()],
          new long[1][Distances.UNSOLVABLE + 1]
        };
  }

  public void add(Traits traits) {
    for (int sort = 0; sort < counts.length; sort++) {
      for (int index = 0; index < counts[sort].length; index++) {
        counts[sort][index][traits.values[sort][index]]++;
      }
    }
  }

  public void merge(TraitCounts other) {
    for (int sort = 0; sort < counts.length; sort++) {
      for (int index = 0; index < counts[sort].length; index++) {
        long[] ours = counts[sort][index];
        long[] theirs = other.counts[sort][index];
        Arrays.setAll(ours, value -> ours[value] + theirs[value]);
      }
    }
  }

  @SuppressWarnings("EnumOrdinal") // The array has the sorts in their order.
  private long[] of(Trait trait) {
    return counts[trait.sort().ordinal()][trait.index()];
  }

  public long count(Trait trait, int value) {
    return of(trait)[value];
  }

  public long states() {
    return LongStream.of(of(Trait.cell(0))).sum();
  }

  /** The values of this trait that occur, ascending. */
  public List<Integer> values(Trait trait) {
    long[] counted = of(trait);
    return IntStream.range(0, counted.length).filter(value -> counted[value] > 0).boxed().toList();
  }
}
