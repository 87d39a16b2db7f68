package clocksaudit.referee.algebra;

import clocksaudit.referee.Distances;
import java.util.Arrays;
import java.util.function.LongToIntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The distances of {@link Algebra} for any number of faces. A vector is some words with a byte for
 * each entry, and the products that a state needs are all in tables.
 */
final class LaneSolutions implements LongToIntFunction {
  private static final long ONES = 0x0101010101010101L;
  private static final int TOP_BIT = 7;

  private final int faces;
  private final long bias;

  /** By dial and steps: what that takes from the coordinates. */
  private final long[][][] ofDial;

  /** By goal: the coordinates that it starts from. */
  private final long[][] ofGoal;

  /** By coordinate and value: the counts of moves that make it, or null if none do. */
  private final long[][] @Nullable [] ofCoordinate;

  private final long[][] kernel;
  private final ThreadLocal<long[][]> buffers;

  LaneSolutions(Diagonal form, int goals) {
    faces = form.modulus();
    bias = ((1 << TOP_BIT) - faces) * ONES;
    int dials = form.u().length;
    ofDial = new long[dials][faces][];
    ofCoordinate = new long[dials][faces][];
    for (int i = 0; i < dials; i++) {
      int index = i;
      for (int value = 0; value < faces; value++) {
        ofDial[i][value] = words(form.coordinates(dial -> dial == index, -value));
        int[] counts = form.countsFor(i, value);
        ofCoordinate[i][value] = counts == null ? null : words(counts);
      }
    }
    ofGoal =
        IntStream.range(0, goals)
            .mapToObj(goal -> words(form.coordinates(dial -> true, goal)))
            .toArray(long[][]::new);
    kernel = form.kernel().stream().map(LaneSolutions::words).toArray(long[][]::new);
    buffers =
        ThreadLocal.withInitial(
            () -> new long[][] {new long[ofGoal[0].length], new long[kernel[0].length]});
  }

  private static long[] words(int[] vector) {
    long[] words = new long[(vector.length + Long.BYTES - 1) / Long.BYTES];
    for (int i = 0; i < vector.length; i++) {
      words[i / Long.BYTES] |= (long) vector[i] << (i % Long.BYTES * Byte.SIZE);
    }
    return words;
  }

  @Override
  public int applyAsInt(long state) {
    long[][] both = buffers.get();
    long[] coordinates = both[0];
    int least = Distances.UNSOLVABLE;
    for (long[] goal : ofGoal) {
      System.arraycopy(goal, 0, coordinates, 0, goal.length);
      long rest = state;
      for (int dial = ofDial.length - 1; dial >= 0; dial--, rest /= faces) {
        add(coordinates, ofDial[dial][(int) (rest % faces)]);
      }
      least = Math.min(least, shortest(coordinates, both[1]));
    }
    return least;
  }

  private int shortest(long[] coordinates, long[] counts) {
    Arrays.fill(counts, 0);
    for (int i = 0; i < ofCoordinate.length; i++) {
      long[] more =
          ofCoordinate[i][
              (int) (coordinates[i / Long.BYTES] >>> (i % Long.BYTES * Byte.SIZE)) & 0xff];
      if (more == null) {
        return Distances.UNSOLVABLE;
      }
      add(counts, more);
    }
    int least = Distances.UNSOLVABLE;
    for (long[] nothing : kernel) {
      int length = 0;
      for (int word = 0; word < counts.length; word++) {
        // Eight counts add up to less than a byte holds, and the product gathers them in the top
        // one.
        length += (int) ((sum(counts[word], nothing[word]) * ONES) >>> (Long.SIZE - Byte.SIZE));
      }
      least = Math.min(least, length);
    }
    return least;
  }

  private void add(long[] to, long[] more) {
    for (int word = 0; word < to.length; word++) {
      to[word] = sum(to[word], more[word]);
    }
  }

  /** The bias sets the top bit of each byte that has reached the number of faces. */
  private long sum(long a, long b) {
    long sum = a + b;
    return sum - (((sum + bias) >>> TOP_BIT) & ONES) * faces;
  }
}
