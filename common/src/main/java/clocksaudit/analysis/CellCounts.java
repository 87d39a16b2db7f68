package clocksaudit.analysis;

import clocksaudit.order.Range;
import clocksaudit.order.StateOrder;
import clocksaudit.puzzle.CellCounter;
import clocksaudit.puzzle.Puzzle;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;

/** How many of the judged states have each of its steps in each cell. These counts are exact. */
public final class CellCounts implements Serializable {
  private final long[][] counts;

  /** Counts the states at the positions in these ranges. */
  public CellCounts(Puzzle puzzle, StateOrder order, List<Range> ranges) {
    CellCounter counter = puzzle.newCellCounter();
    ranges.forEach(range -> order.forEachBlock(range, counter::add));
    counts = counter.counts();
  }

  public void merge(CellCounts other) {
    for (int cell = 0; cell < counts.length; cell++) {
      long[] ours = counts[cell];
      long[] theirs = other.counts[cell];
      Arrays.setAll(ours, steps -> ours[steps] + theirs[steps]);
    }
  }

  public long count(int cell, int steps) {
    return counts[cell][steps];
  }
}
