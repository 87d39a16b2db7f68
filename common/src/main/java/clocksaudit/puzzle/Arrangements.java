package clocksaudit.puzzle;

/** The arrangements of the numbers from 0 to n - 1, ranked in dictionary order. */
final class Arrangements {
  private Arrangements() {}

  static long count(int size) {
    long count = 1;
    for (int factor = 2; factor <= size; factor++) {
      count *= factor;
    }
    return count;
  }

  static long rank(int[] items) {
    long rank = 0;
    int unused = (1 << items.length) - 1;
    for (int i = 0; i < items.length; i++) {
      rank = rank * (items.length - i) + Integer.bitCount(unused & ((1 << items[i]) - 1));
      unused &= ~(1 << items[i]);
    }
    return rank;
  }

  static void fill(long rank, int size, int[] items) {
    long rest = rank;
    for (int i = size - 1; i >= 0; i--) {
      items[i] = (int) (rest % (size - i));
      rest /= size - i;
      for (int later = i + 1; later < size; later++) {
        items[later] += items[later] >= items[i] ? 1 : 0;
      }
    }
  }
}
