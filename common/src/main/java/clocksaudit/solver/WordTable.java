package clocksaudit.solver;

/**
 * A table of words that is scanned 64 entries at a step. Each word has two one-byte fingerprints,
 * and each fingerprint a bitset of the entries that have it: only entries in both bitsets are
 * compared.
 */
final class WordTable {
  private static final long GOLDEN_RATIO = 0x9e3779b97f4a7c15L;
  private static final int FINGERPRINTS = 256;

  private final long[] words;
  private final long[][] byFirst;
  private final long[][] bySecond;

  WordTable(long[] words) {
    this.words = words;
    int groups = (words.length + Long.SIZE - 1) / Long.SIZE;
    byFirst = new long[FINGERPRINTS][groups];
    bySecond = new long[FINGERPRINTS][groups];
    for (int i = 0; i < words.length; i++) {
      byFirst[first(words[i])][i / Long.SIZE] |= 1L << i;
      bySecond[second(words[i])][i / Long.SIZE] |= 1L << i;
    }
  }

  /** The highest index below the end that holds this word, or -1. */
  int lastBefore(int end, long word) {
    long[] first = byFirst[first(word)];
    long[] second = bySecond[second(word)];
    long belowEnd = -1L >>> -end;
    for (int group = Math.floorDiv(end - 1, Long.SIZE); group >= 0; group--) {
      long likely = first[group] & second[group] & belowEnd;
      belowEnd = -1L;
      while (likely != 0) {
        int bit = Long.SIZE - 1 - Long.numberOfLeadingZeros(likely);
        if (words[group * Long.SIZE + bit] == word) {
          return group * Long.SIZE + bit;
        }
        likely ^= 1L << bit;
      }
    }
    return -1;
  }

  private static int first(long word) {
    return (int) ((word * GOLDEN_RATIO) >>> 56);
  }

  private static int second(long word) {
    return (int) ((word * GOLDEN_RATIO) >>> 48) & 0xff;
  }
}
