package clocksaudit.puzzle.graph;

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

  private static final long GOLDEN_RATIO = 0x9e3779b97f4a7c15L;

  private final BoardPacking packing;
  private final long[][] chunks = new long[Graph.MAX_STATES / CHUNK + 1][];

  /** A hash table with linear probing. Each slot holds one more than a board's number, or 0. */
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
    int slot = slotOf(packed, at, homeSlot(packed, at));
    if (slots[slot] != 0) {
      return slots[slot] - 1;
    }
    if (size % CHUNK == 0) {
      chunks[size / CHUNK] = new long[CHUNK * packing.words];
    }
    System.arraycopy(packed, at, chunks[size / CHUNK], size % CHUNK * packing.words, packing.words);
    slots[slot] = ++size;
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
    int[] homes = new int[numbers.length];
    for (int i = 0; i < numbers.length; i++) {
      homes[i] = homeSlot(packed, i * words);
    }
    for (int i = 0; i < numbers.length; i++) {
      numbers[i] = slots[homes[i]] - 1;
    }
    long[] differences = new long[numbers.length];
    for (int i = 0; i < numbers.length; i++) {
      int first = Math.max(0, numbers[i]);
      differences[i] = chunks[first / CHUNK][first % CHUNK * words] ^ packed[i * words];
    }
    for (int i = 0; i < numbers.length; i++) {
      if (numbers[i] != ABSENT
          && (differences[i] != 0 || !isBoard(numbers[i], packed, i * words))) {
        numbers[i] = slots[slotOf(packed, i * words, homes[i])] - 1;
      }
    }
  }

  private boolean isBoard(int number, long[] packed, int at) {
    return packing.areEqual(chunks[number / CHUNK], number % CHUNK * packing.words, packed, at);
  }

  /** The slot that holds the board, or the empty one where it belongs. */
  private int slotOf(long[] packed, int at, int home) {
    int slot = home;
    while (slots[slot] != 0 && !isBoard(slots[slot] - 1, packed, at)) {
      slot = (slot + 1) & (slots.length - 1);
    }
    return slot;
  }

  private int homeSlot(long[] packed, int at) {
    long hash = 0;
    for (int word = 0; word < packing.words; word++) {
      hash = (hash ^ packed[at + word]) * GOLDEN_RATIO;
      hash ^= hash >>> Integer.SIZE;
    }
    return (int) ((hash * GOLDEN_RATIO) >>> Integer.SIZE) & (slots.length - 1);
  }

  private void growTable() {
    slots = new int[2 * slots.length];
    for (int number = 0; number < size; number++) {
      int slot = homeSlot(chunks[number / CHUNK], number % CHUNK * packing.words);
      while (slots[slot] != 0) {
        slot = (slot + 1) & (slots.length - 1);
      }
      slots[slot] = number + 1;
    }
  }
}
