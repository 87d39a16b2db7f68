package clocksaudit.referee;

import java.io.Serializable;
import java.util.List;
import java.util.SortedSet;
import java.util.TreeSet;

/** The fewest moves that solve each state. */
public final class Distances implements Serializable {
  /** No true distance comes near: within the limits on puzzles, none exceeds 142. */
  public static final int UNSOLVABLE = 255;

  private final byte[] table;
  private final int solvable;
  private final int farthest;

  /** Takes over a table of one unsigned byte for each state. */
  public Distances(byte[] table) {
    this.table = table;
    int count = 0;
    int best = 0;
    for (int state = 0; state < table.length; state++) {
      if (of(state) != UNSOLVABLE) {
        count++;
        if (of(state) > of(best)) {
          best = state;
        }
      }
    }
    solvable = count;
    farthest = best;
  }

  public int of(int state) {
    return Byte.toUnsignedInt(table[state]);
  }

  public int solvableStates() {
    return solvable;
  }

  /**
   * The solved state, those one move away, a farthest one and any first unsolvable one, ascending.
   */
  public int[] edgeStates() {
    SortedSet<Integer> edges = new TreeSet<>(List.of(0, farthest));
    boolean wantUnsolvable = true;
    for (int state = 0; state < table.length; state++) {
      if (of(state) == 1) {
        edges.add(state);
      } else if (wantUnsolvable && of(state) == UNSOLVABLE) {
        edges.add(state);
        wantUnsolvable = false;
      }
    }
    return edges.stream().mapToInt(Integer::intValue).toArray();
  }
}
