package clocksaudit.order;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableSet;
import java.util.TreeSet;

/**
 * Hands out what is left of a range, from its start, in slices of a few seconds. States can differ
 * in cost a thousandfold, so each size comes from the pace of the slices before it.
 */
public final class SliceCutter {
  private static final double FEWEST_MILLIS = 200;

  private static final int SLICES_PER_CORE = 2;

  private final Batches batches;
  private final boolean fixed;
  private final long firstSize;
  private final NavigableSet<Slice> left =
      new TreeSet<>(Comparator.comparingLong(Slice::from).thenComparingInt(Slice::number));
  private long statesLeft;
  private int nextNumber;
  private double recentStates;
  private double recentMillis;

  private SliceCutter(
      Batches batches, List<Slice> gaps, boolean fixed, long firstSize, int number) {
    this.batches = batches;
    this.fixed = fixed;
    this.firstSize = firstSize;
    this.nextNumber = number;
    gaps.forEach(gap -> giveBack(gap, gap.from()));
  }

  /** Sizes and numbers the slices as it goes, from this size and number. */
  public static SliceCutter paced(Batches batches, List<Range> gaps, long firstSize, int number) {
    return new SliceCutter(
        batches,
        gaps.stream().map(gap -> new Slice(number, gap.from(), gap.to())).toList(),
        false,
        firstSize,
        number);
  }

  /**
   * Keeps to these slices, as far as they lie in the gaps, with their ends moved to whole batches.
   */
  public static SliceCutter fixed(Batches batches, List<Range> gaps, List<Slice> slices) {
    List<Slice> parts = new ArrayList<>();
    for (Slice slice : slices) {
      long from = batches.startFrom(slice.from());
      long to = batches.startFrom(slice.to());
      for (Range gap : gaps) {
        if (gap.from() < to && from < gap.to()) {
          parts.add(new Slice(slice.number(), Math.max(from, gap.from()), Math.min(to, gap.to())));
        }
      }
    }
    return new SliceCutter(batches, parts, true, 0, 0);
  }

  public long statesLeft() {
    return statesLeft;
  }

  /** The first position that is left. */
  public long nextPosition() {
    return left.first().from();
  }

  /** The next slice, which should take this long at most. */
  public Slice next(int cores, Duration longest) {
    long size = size(cores, longest);
    Slice gap = requireNonNull(left.pollFirst());
    statesLeft -= gap.size();
    if (fixed) {
      return gap;
    }
    long to = Math.min(gap.to(), batches.startFrom(gap.from() + Math.min(size, gap.size())));
    giveBack(gap, to);
    return new Slice(nextNumber++, gap.from(), to);
  }

  /** How long a slice will take at the pace so far, if there is one yet. */
  public long expectedMillis(Slice slice) {
    return recentStates == 0
        ? Long.MAX_VALUE
        : (long) (recentMillis / recentStates * (double) slice.size());
  }

  /** Slices shrink towards the end, so that the cores finish together. */
  private long size(int cores, Duration longest) {
    double share = (double) statesLeft / (SLICES_PER_CORE * cores);
    if (recentStates == 0) {
      return Math.max(1, firstSize);
    }
    double perMilli = recentStates / Math.max(1, recentMillis);
    return (long)
        Math.ceil(
            Math.min(
                perMilli * (double) longest.toMillis(), Math.max(share, perMilli * FEWEST_MILLIS)));
  }

  /** Learns the pace from a slice that came back, and takes back its part from this position on. */
  public void finished(Slice given, long states, long millis, long restFrom) {
    if (states > 0) {
      recentStates = recentStates / 2 + (double) states;
      recentMillis = recentMillis / 2 + (double) millis;
    }
    giveBack(given, restFrom);
  }

  private void giveBack(Slice slice, long from) {
    if (from < slice.to()) {
      statesLeft += slice.to() - from;
      left.add(new Slice(slice.number(), from, slice.to()));
    }
  }
}
