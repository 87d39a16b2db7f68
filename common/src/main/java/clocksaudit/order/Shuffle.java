package clocksaudit.order;

import clocksaudit.referee.Hash;
import java.io.Serializable;

/**
 * A fixed permutation of the numbers below a size, which needs no table. It is a Feistel network on
 * the next even number of bits, applied again until the result is below the size. Each key gives
 * another permutation.
 */
record Shuffle(long size, long key) implements Serializable {
  private static final int ROUNDS = 6;

  /** The keys of neighbouring seeds are far apart, and that of the seed 0 is 0. */
  static long keyOf(long seed) {
    return Hash.mix(seed) - Hash.mix(0);
  }

  long apply(long index) {
    return walk(index, 0, 1);
  }

  long invert(long value) {
    return walk(value, ROUNDS - 1, -1);
  }

  private long walk(long start, int firstRound, int step) {
    int half = (Long.SIZE - Long.numberOfLeadingZeros(size - 1) + 1) / 2;
    long mask = (1L << half) - 1;
    long high = start >>> half;
    long low = start & mask;
    do {
      for (int round = firstRound; round >= 0 && round < ROUNDS; round += step) {
        if (round % 2 == 0) {
          high ^= Hash.mix(low * ROUNDS + round + key) & mask;
        } else {
          low ^= Hash.mix(high * ROUNDS + round + key) & mask;
        }
      }
    } while (((high << half) | low) >= size);
    return (high << half) | low;
  }
}
