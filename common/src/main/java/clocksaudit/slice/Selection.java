package clocksaudit.slice;

import clocksaudit.message.BadInputException;
import clocksaudit.solver.Session;
import clocksaudit.tally.Hash;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;

/**
 * The states to judge, in order: the edge states, then the others, ascending. For a sample, the
 * others are cut into equal runs and one is picked from each by a fixed hash. A fixed stride would
 * leave the last dials always at the same faces.
 */
public final class Selection implements Serializable {
  private final int[] edges;
  private final int puzzleStates;
  private final int size;

  /** Selects this many states, or all if there are no more than that. The edges are ascending. */
  public Selection(int puzzleStates, int[] edges, long sample) {
    if (sample < edges.length) {
      throw new BadInputException(
          "--sample %d cannot hold this puzzle's %d edge states. Use %d or more."
              .formatted(sample, edges.length, edges.length));
    }
    this.edges = edges.clone();
    this.puzzleStates = puzzleStates;
    this.size = (int) Math.min(sample, puzzleStates);
  }

  public int size() {
    return size;
  }

  IntStream edges() {
    return IntStream.of(edges);
  }

  boolean isEveryState() {
    return size == puzzleStates;
  }

  /** The edge states, in up to this many parts. */
  public List<Slice> edgeSlices(int parts) {
    return Slice.cut(0, edges.length, Math.min(parts, edges.length)).stream()
        .map(part -> new Slice(0, part.from(), part.to()))
        .toList();
  }

  /** The other states, in just this many slices. */
  public List<Slice> slices(int count) {
    return Slice.cut(edges.length, size, count);
  }

  /** Writes the states at this many positions to the start of the array. */
  void fill(int from, int count, int[] states) {
    int edgesBelow = 0;
    for (int i = 0; i < count; i++) {
      int position = from + i;
      if (position < edges.length) {
        states[i] = edges[position];
      } else {
        int rank = rank(position - edges.length);
        while (edgesBelow < edges.length && edges[edgesBelow] <= rank + edgesBelow) {
          edgesBelow++;
        }
        states[i] = rank + edgesBelow;
      }
    }
  }

  /** Which of the states that are not edges is picked at this index. */
  private int rank(int index) {
    if (isEveryState()) {
      return index;
    }
    long others = (long) puzzleStates - edges.length;
    long picks = (long) size - edges.length;
    long start = index * others / picks;
    long end = (index + 1) * others / picks;
    return (int) (start + Math.floorMod(Hash.mix(index), end - start));
  }

  /** Visits the states of a slice in order. */
  public void forEach(Slice slice, IntConsumer action) {
    int[] states = new int[Math.min(slice.size(), Session.STATES_PER_BLOCK)];
    for (int from = slice.from(); from < slice.to(); from += states.length) {
      int count = Math.min(states.length, slice.to() - from);
      fill(from, count, states);
      Arrays.stream(states, 0, count).forEach(action);
    }
  }
}
