package clocksaudit.order;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Cuts ranges of positions into slices, from the first position on. A slice ends where a batch or
 * its range does. The edge states are all in slices with the number 0, which the first slice of
 * {@code --slices} has too.
 */
public final class SliceCutter {
  private final Batches batches;
  private Deque<Range> ranges;
  private final @Nullable Integer slices;
  private int nextNumber;

  /**
   * The ranges must be in order.
   *
   * @param slices into how many equal slices the user wants the whole order cut, if they have said
   * @param nextNumber otherwise, the number of the next slice
   */
  public SliceCutter(
      Batches batches, List<Range> ranges, @Nullable Integer slices, int nextNumber) {
    this.batches = batches;
    this.ranges = new ArrayDeque<>(ranges);
    this.slices = slices;
    this.nextNumber = nextNumber;
  }

  public void leaveOut(List<Range> others) {
    ranges =
        new ArrayDeque<>(ranges.stream().flatMap(range -> range.minus(others).stream()).toList());
  }

  public long statesLeft() {
    return ranges.stream().mapToLong(Range::size).sum();
  }

  public boolean hasNext() {
    return !ranges.isEmpty();
  }

  /** A slice of about this many states, unless {@code --slices} has fixed them. */
  public Slice next(long states) {
    Range range = ranges.remove();
    long wantedEnd = range.from() + Math.min(states, range.size());
    int number;
    if (range.from() < batches.edges()) {
      number = 0;
    } else if (slices == null) {
      number = nextNumber++;
    } else {
      number = fixedSliceAt(range.from(), slices);
      wantedEnd = startOfFixedSlice(number + 1, slices);
    }
    long end = Math.min(range.to(), batches.startFrom(wantedEnd));
    if (end < range.to()) {
      ranges.push(new Range(end, range.to()));
    }
    return new Slice(number, range.from(), end);
  }

  /** A binary search for the last slice that starts at this position or before it. */
  private int fixedSliceAt(long position, int count) {
    int low = 0;
    int high = count;
    while (high - low > 1) {
      int middle = (low + high) >>> 1;
      if (startOfFixedSlice(middle, count) <= position) {
        low = middle;
      } else {
        high = middle;
      }
    }
    return low;
  }

  private long startOfFixedSlice(int number, int count) {
    return batches.startFrom(
        new Range(batches.edges(), batches.positions()).startOfPart(number, count));
  }
}
