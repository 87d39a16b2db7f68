package clocksaudit.solver;

import clocksaudit.puzzle.DialPuzzle;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Holds every dial of a board in one word, a lane of bits each, so that one addition turns them
 * all. When the faces are a power of two a lane wraps by itself. Otherwise a lane has a spare top
 * bit, which shows that it has passed the last face.
 */
final class Packing {
  private final DialPuzzle puzzle;
  private final List<Integer> lanes;
  private final int faces;
  private final boolean wrapsByItself;
  private final int laneBits;
  private final long lowBits;
  private final long topBits;

  /** Added to a sum, this sets the top bit of each lane that has reached the number of faces. */
  private final long overflowBias;

  /**
   * These dials take the lowest lanes, in this order. The others follow, from the last dial to the
   * first.
   */
  Packing(DialPuzzle puzzle, int... lowest) {
    lanes =
        IntStream.concat(
                IntStream.of(lowest),
                IntStream.range(0, puzzle.cells()).map(i -> puzzle.cells() - 1 - i))
            .distinct()
            .boxed()
            .toList();
    this.puzzle = puzzle;
    faces = puzzle.faceCount();
    wrapsByItself = Integer.bitCount(faces) == 1;
    laneBits = laneBits(faces);
    lowBits = IntStream.range(0, puzzle.cells()).mapToLong(dial -> 1L << shift(dial)).sum();
    topBits = lowBits << (laneBits - 1);
    overflowBias = topBits - lowBits * faces;
  }

  static boolean fits(DialPuzzle puzzle) {
    return puzzle.cells() * laneBits(puzzle.faceCount()) <= Long.SIZE;
  }

  private static int laneBits(int faces) {
    return Integer.SIZE
        - Integer.numberOfLeadingZeros(faces - 1)
        + (Integer.bitCount(faces) == 1 ? 0 : 1);
  }

  /** Where the dial's lane starts. */
  int shift(int dial) {
    return lanes.indexOf(dial) * laneBits;
  }

  int laneBits() {
    return laneBits;
  }

  /** All bits of the dial's lane. */
  long lane(int dial) {
    return ((1L << laneBits) - 1) << shift(dial);
  }

  /** The value in the lane that starts at this shift. */
  int valueAt(long word, int shift) {
    return (int) (word >>> shift) & ((1 << laneBits) - 1);
  }

  long key(int move) {
    return puzzle.moves().get(move).stream().mapToLong(dial -> 1L << shift(dial)).sum();
  }

  long add(long a, long b) {
    if (faces == 2) {
      return a ^ b;
    }
    if (wrapsByItself) {
      // Adding without the top bits keeps each carry in its lane.
      return ((a & ~topBits) + (b & ~topBits)) ^ ((a ^ b) & topBits);
    }
    long sum = a + b;
    return sum - (((sum + overflowBias) & topBits) >>> (laneBits - 1)) * faces;
  }

  long times(long word, int times) {
    long sum = 0;
    for (int i = 0; i < times; i++) {
      sum = add(sum, word);
    }
    return sum;
  }

  long negate(long word) {
    return times(word, faces - 1);
  }

  int sumOfLanes(long word) {
    int sum = 0;
    for (int bit = 0; bit < laneBits; bit++) {
      sum += Long.bitCount(word & (lowBits << bit)) << bit;
    }
    return sum;
  }

  /**
   * Every sum of multiples of the words, indexed by those multiples as digits, the first highest.
   */
  long[] sums(long[] words) {
    long[] sums = {0};
    for (long word : words) {
      long[] longer = new long[sums.length * faces];
      for (int i = 0; i < longer.length; i++) {
        longer[i] = i % faces == 0 ? sums[i / faces] : add(longer[i - 1], word);
      }
      sums = longer;
    }
    return sums;
  }
}
