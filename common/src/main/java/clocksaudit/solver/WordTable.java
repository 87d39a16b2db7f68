package clocksaudit.solver;

import java.util.Arrays;

/** Finds which entries of a table hold a word, from the last to the first. */
final class WordTable {
  static final int NONE = -1;

  private static final long GOLDEN_RATIO = 0x9e3779b97f4a7c15L;

  /** With so many slots for each word, nearly every look takes one step. */
  private static final int SPARE_BITS = 4;

  private final long[] words;
  private final int shift;
  private final short[] lastInSlot;
  private final short[] earlierInSlot;

  WordTable(long[] words) {
    this.words = words;
    int bits = Integer.SIZE - Integer.numberOfLeadingZeros(words.length) + SPARE_BITS;
    shift = Long.SIZE - bits;
    lastInSlot = new short[1 << bits];
    earlierInSlot = new short[words.length];
    Arrays.fill(lastInSlot, (short) NONE);
    for (int i = 0; i < words.length; i++) {
      earlierInSlot[i] = lastInSlot[slot(words[i])];
      lastInSlot[slot(words[i])] = (short) i;
    }
  }

  int last(long word) {
    return from(lastInSlot[slot(word)], word);
  }

  /** The next entry, going down, that holds the same word as this one. */
  int before(int entry) {
    return from(earlierInSlot[entry], words[entry]);
  }

  private int from(int start, long word) {
    int entry = start;
    while (entry != NONE && words[entry] != word) {
      entry = earlierInSlot[entry];
    }
    return entry;
  }

  private int slot(long word) {
    return (int) ((word * GOLDEN_RATIO) >>> shift);
  }
}
