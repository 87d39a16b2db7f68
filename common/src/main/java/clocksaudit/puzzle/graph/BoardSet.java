package clocksaudit.puzzle.graph;

import java.util.Arrays;

/**
 * Packed boards, numbered in the order in which they were added. A library's primitive map would
 * not do, since a board may take several words. Many threads may look boards up while none is
 * added.
 */
final class BoardSet {
  /** Boards are kept in chunks, so that growing copies nothing. */
  static final int CHUNK = 1 << 12;

  static final int ABSENT = -1;

  /** With the table between a quarter and half full, this is the most that it takes. */
  static final int TABLE_BYTES_PER_BOARD = 4 * Integer.BYTES;

  private static final int NUMBER_MASK = 2 * Graph.MAX_STATES - 1;
  private static final long GOLDEN_RATIO = 0x9e3779b97f4a7c15L;

  private final BoardPacking packing;
  private final long[][] chunks = new long[Graph.MAX_STATES / CHUNK + 1][];

  /**
   * A hash table with linear probing. Each slot is 0, or holds one more than a board's number and
   * above that a few bits of its hash. Those spare most comparisons with other boards.
   */
  private int[] slots = new int[CHUNK];

  private int size;

  BoardSet(BoardPacking packing) {
    this.packing = packing;
  }

  int size() {
    return size;
  }

  void unpack(int number, int[] board) {
    packing.unpack(chunks[number / CHUNK], number % CHUNK * packing.words, board);
  }

  /** The board's number, which is a new one if the board is new. */
  int add(long[] packed, int at) {
    int hash = hash(packed, at);
    int slot = slotOf(packed, at, hash);
    if (slots[slot] != 0) {
      return numberIn(slot);
    }
    if (size % CHUNK == 0) {
      chunks[size / CHUNK] = new long[CHUNK * packing.words];
    }
    System.arraycopy(packed, at, chunks[size / CHUNK], size % CHUNK * packing.words, packing.words);
    slots[slot] = (hash & ~NUMBER_MASK) | ++size;
    if (2 * size > slots.length) {
      growTable();
    }
    return size - 1;
  }

  /**
   * Writes the number of each of some boards, or {@link #ABSENT}. A lookup misses the cache twice.
   * Each kind of miss has a short loop of its own, so that the processor overlaps many of them.
   */
  void findAll(long[] packed, int[] numbers) {
    int words = packing.words;
    int[] hashes = new int[numbers.length];
    for (int i = 0; i < numbers.length; i++) {
      hashes[i] = hash(packed, i * words);
    }
    for (int i = 0; i < numbers.length; i++) {
      numbers[i] = slots[hashes[i] & (slots.length - 1)];
    }
    for (int i = 0; i < numbers.length; i++) {
      numbers[i] = numbers[i] == 0 ? ABSENT : numberIn(nextCandidate(hashes[i], hashes[i]));
    }
    long[] differences = new long[numbers.length];
    for (int word = 0; word < words; word++) {
      for (int i = 0; i < numbers.length; i++) {
        int candidate = Math.max(0, numbers[i]);
        differences[i] |=
            chunks[candidate / CHUNK][candidate % CHUNK * words + word] ^ packed[i * words + word];
      }
    }
    for (int i = 0; i < numbers.length; i++) {
      if (numbers[i] != ABSENT && differences[i] != 0) {
        numbers[i] = numberIn(slotOf(packed, i * words, hashes[i]));
      }
    }
  }

  /** An empty slot gives {@link #ABSENT}. */
  private int numberIn(int slot) {
    return (slots[slot] & NUMBER_MASK) - 1;
  }

  /** The first slot from this one on that is empty, or has the same bits of the hash. */
  private int nextCandidate(int from, int hash) {
    int slot = from & (slots.length - 1);
    while (slots[slot] != 0 && ((slots[slot] ^ hash) & ~NUMBER_MASK) != 0) {
      slot = (slot + 1) & (slots.length - 1);
    }
    return slot;
  }

  /** The slot that holds the board, or the empty one where it belongs. */
  private int slotOf(long[] packed, int at, int hash) {
    int slot = nextCandidate(hash, hash);
    while (slots[slot] != 0 && !isBoard(numberIn(slot), packed, at)) {
      slot = nextCandidate(slot + 1, hash);
    }
    return slot;
  }

  private boolean isBoard(int number, long[] packed, int at) {
    int start = number % CHUNK * packing.words;
    return Arrays.equals(
        chunks[number / CHUNK], start, start + packing.words, packed, at, at + packing.words);
  }

  private int hash(long[] packed, int at) {
    long hash = 0;
    for (int word = 0; word < packing.words; word++) {
      hash = (hash ^ packed[at + word]) * GOLDEN_RATIO;
      hash ^= hash >>> Integer.SIZE;
    }
    return (int) ((hash * GOLDEN_RATIO) >>> Integer.SIZE);
  }

  private void growTable() {
    slots = new int[2 * slots.length];
    for (int number = 0; number < size; number++) {
      int hash = hash(chunks[number / CHUNK], number % CHUNK * packing.words);
      int slot = hash & (slots.length - 1);
      while (slots[slot] != 0) {
        slot = (slot + 1) & (slots.length - 1);
      }
      slots[slot] = (hash & ~NUMBER_MASK) | (number + 1);
    }
  }
}
