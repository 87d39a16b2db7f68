package clocksaudit.order;

import java.io.Serializable;

/**
 * Which positions of an {@link StateOrder} share a run. That depends on nothing but these numbers,
 * so a program that carries something from one state to the next gets the same verdict anywhere.
 * The edge states have runs of their own, and the next runs grow, so that a slow program soon shows
 * what it does.
 *
 * @param first the most states in the first run after the edge states
 * @param most the most states in any run
 */
public record Batches(int edges, long positions, int first, int most) implements Serializable {
  public static final int FIRST = 64;
  private static final int GROWTH = 4;

  /** Where the batch that holds this position ends. */
  public long end(long position) {
    if (position < edges) {
      return Math.min(edges, (position / most + 1) * most);
    }
    long start = edges;
    for (long size = first; size < most; size *= GROWTH) {
      start += size;
      if (position < start) {
        return Math.min(start, positions);
      }
    }
    return Math.min(start + ((position - start) / most + 1) * most, positions);
  }

  /** The first position from this one on at which a batch starts, or the end of all. */
  long startFrom(long position) {
    return position == 0 ? 0 : end(position - 1);
  }
}
