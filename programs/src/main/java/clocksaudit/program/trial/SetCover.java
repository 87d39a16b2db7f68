package clocksaudit.program.trial;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.IntStream;

/** Chooses the fewest tests that catch every solver that any of them catches. */
public final class SetCover {
  /** Up to this many solvers the choice is a smallest one. Beyond that it is greedy. */
  public static final int MAX_EXACT = 20;

  private static final int NONE = Integer.MAX_VALUE;

  private final int[] masks;

  /** For each set of solvers, the first test that catches them all. */
  private final int[] firstCatching;

  /** The sets of solvers that tests catch, without those that are subsets of another. */
  private final int[] widest;

  /** For each set of solvers, a number of tests that is known to be too few for them. */
  private final byte[] tooFew;

  private SetCover(int[] masks, int solvers) {
    this.masks = masks;
    firstCatching = new int[1 << solvers];
    tooFew = new byte[1 << solvers];
    Arrays.fill(firstCatching, NONE);
    for (int test = masks.length - 1; test >= 0; test--) {
      firstCatching[masks[test]] = test;
    }
    for (int bit = 1; bit < firstCatching.length; bit <<= 1) {
      for (int set = 0; set < firstCatching.length; set++) {
        firstCatching[set] = Math.min(firstCatching[set], firstCatching[set | bit]);
      }
    }
    widest =
        IntStream.of(masks)
            .distinct()
            .filter(
                mask ->
                    IntStream.range(0, solvers)
                        .allMatch(
                            solver ->
                                (mask >> solver & 1) == 1
                                    || firstCatching[mask | 1 << solver] == NONE))
            .toArray();
  }

  /**
   * The places of the chosen tests, ascending.
   *
   * @param catches the solvers that each test catches, the simplest test first
   */
  public static List<Integer> choose(List<BitSet> catches) {
    BitSet all = new BitSet();
    catches.forEach(all::or);
    int[] solvers = all.stream().toArray();
    if (solvers.length > MAX_EXACT) {
      return greedy(catches, all);
    }
    int[] masks =
        catches.stream()
            .mapToInt(
                caught ->
                    IntStream.range(0, solvers.length)
                        .map(i -> caught.get(solvers[i]) ? 1 << i : 0)
                        .sum())
            .toArray();
    return new SetCover(masks, solvers.length).smallest();
  }

  private List<Integer> smallest() {
    int all = firstCatching.length - 1;
    List<Integer> chosen = new ArrayList<>();
    for (int most = 1; all != 0 && chosen.isEmpty(); most++) {
      search(all, most, chosen);
    }
    // Each gives way to the simplest test that catches the solvers that the others do not.
    List<Integer> tests = new ArrayList<>();
    for (int i = 0; i < chosen.size(); i++) {
      chosen.set(i, 0);
      tests.add(firstCatching[all & ~chosen.stream().reduce(0, (a, b) -> a | b)]);
      chosen.set(i, masks[tests.get(i)]);
    }
    return tests.stream().sorted().toList();
  }

  /** If this many tests can catch these solvers, adds what each of them catches. */
  private boolean search(int uncaught, int most, List<Integer> chosen) {
    if (firstCatching[uncaught] != NONE) {
      return chosen.add(masks[firstCatching[uncaught]]);
    }
    if (most == 1 || tooFew[uncaught] >= most) {
      return false;
    }
    for (int mask : widest) {
      if ((mask & Integer.lowestOneBit(uncaught)) != 0
          && search(uncaught & ~mask, most - 1, chosen)) {
        return chosen.add(mask);
      }
    }
    tooFew[uncaught] = (byte) most;
    return false;
  }

  private static List<Integer> greedy(List<BitSet> catches, BitSet uncaught) {
    SortedSet<Integer> chosen = new TreeSet<>();
    while (!uncaught.isEmpty()) {
      int best = 0;
      int most = 0;
      for (int test = 0; test < catches.size(); test++) {
        BitSet gain = (BitSet) catches.get(test).clone();
        gain.and(uncaught);
        if (gain.cardinality() > most) {
          most = gain.cardinality();
          best = test;
        }
      }
      chosen.add(best);
      uncaught.andNot(catches.get(best));
    }
    return List.copyOf(chosen);
  }
}
