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

  /** The batch that holds this position. */
  public Range around(long position) {
    if (position < edges) {
      long start = position / most * most;
      return new Range(start, Math.min(edges, start + most));
    }
    long start = edges;
    long size = Math.min(first, most);
    while (size < most && position >= start + size) {
      start += size;
      size = Math.min(GROWTH * size, most);
    }
    start += (position - start) / size * size;
    return new Range(start, Math.min(start + size, positions));
  }

  /** The first position from this one on at which a batch starts, or the end of all. */
  public long startFrom(long position) {
    return position == 0 ? 0 : around(position - 1).to();
  }
}
