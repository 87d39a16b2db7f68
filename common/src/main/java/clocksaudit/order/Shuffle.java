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

  /**
   * Applies it to the first so many entries. It takes one round for all of them at a time, since
   * the rounds of one entry must wait for each other.
   */
  void applyToAll(long[] indices, int count) {
    int half = halfBits();
    long mask = (1L << half) - 1;
    for (int round = 0; round < ROUNDS; round++) {
      int from = round % 2 == 0 ? 0 : half;
      int to = half - from;
      long offset = round + key;
      for (int i = 0; i < count; i++) {
        indices[i] ^= (Hash.mix((indices[i] >>> from & mask) * ROUNDS + offset) & mask) << to;
      }
    }
    for (int i = 0; i < count; i++) {
      if (indices[i] >= size) {
        indices[i] = apply(indices[i]);
      }
    }
  }

  private int halfBits() {
    return (Long.SIZE - Long.numberOfLeadingZeros(size - 1) + 1) / 2;
  }

  long invert(long value) {
    return walk(value, ROUNDS - 1, -1);
  }

  private long walk(long start, int firstRound, int step) {
    int half = halfBits();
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
