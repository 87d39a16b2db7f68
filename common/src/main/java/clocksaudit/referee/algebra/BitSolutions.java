package clocksaudit.referee.algebra;

import clocksaudit.referee.Distances;
import clocksaudit.referee.XorLinearMap;
import java.util.function.LongToIntFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * The distances of {@link Algebra} for two faces, where a solution is a word with a bit for each
 * move.
 */
final class BitSolutions implements LongToIntFunction {
  private final XorLinearMap solution;

  /**
   * The coordinates that must be zero for there to be a solution, or null if there always is one.
   */
  private final @Nullable XorLinearMap obstacles;

  private final long[] kernel;

  /** What turns the first goal into the second, or 0 if there is just one. */
  private final long otherGoal;

  BitSolutions(Diagonal form, int goals) {
    int dials = form.u().length;
    long[] solutions = new long[dials];
    long[] blocked = new long[dials];
    for (int bit = 0; bit < dials; bit++) {
      int only = dials - 1 - bit;
      int[] coordinates = form.coordinates(dial -> dial == only, 1);
      for (int i = 0; i < dials; i++) {
        int[] counts = form.countsFor(i, coordinates[i]);
        solutions[bit] ^= counts == null ? 0 : word(counts);
        blocked[bit] |= counts == null ? 1L << i : 0;
      }
    }
    solution = new XorLinearMap(solutions);
    obstacles =
        LongStream.of(blocked).allMatch(word -> word == 0) ? null : new XorLinearMap(blocked);
    kernel = form.kernel().stream().mapToLong(BitSolutions::word).toArray();
    otherGoal = goals == 1 ? 0 : (1L << dials) - 1;
  }

  private static long word(int[] counts) {
    return IntStream.range(0, counts.length).mapToLong(move -> (long) counts[move] << move).sum();
  }

  @Override
  public int applyAsInt(long state) {
    int distance = toFirstGoal(state);
    return otherGoal == 0 ? distance : Math.min(distance, toFirstGoal(state ^ otherGoal));
  }

  private int toFirstGoal(long state) {
    if (obstacles != null && obstacles.apply(state) != 0) {
      return Distances.UNSOLVABLE;
    }
    long moves = solution.apply(state);
    int least = Long.bitCount(moves);
    for (int i = 1; i < kernel.length; i++) {
      least = Math.min(least, Long.bitCount(moves ^ kernel[i]));
    }
    return least;
  }
}
