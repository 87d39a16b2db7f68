package clocksaudit.puzzle.graph;

import static java.nio.charset.StandardCharsets.UTF_8;

import clocksaudit.text.Sha256;
import java.io.Serializable;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;

/**
 * A puzzle as data: its boards, and each state's successor under each move. States are numbered by
 * distance, with the unsolvable ones last, and then in dictionary order of their cells. So those
 * within any distance are a prefix. A cell holds the index of its number among {@link #numbers}.
 */
public final class Graph implements Serializable {
  public static final int MAX_STATES = 1 << 25;
  public static final int MAX_STATES_TIMES_MOVES = 1 << 28;
  public static final int MAX_DISTANCE = 253;

  /** The successor under a move that cannot be made. */
  public static final int NO_MOVE = -1;

  /** The byte that stands for the distance of an unsolvable state. */
  static final int UNSOLVABLE = 255;

  private static final int HASHED_AT_ONCE = 1 << 13;

  private final BoardPacking packing;
  private final List<Integer> numbers;
  private final int moveCount;
  private final long[] boards;
  private final int[] levelEnds;

  /** A row for each state. Tests plant faults in it. */
  final int[] successors;

  Graph(
      BoardPacking packing,
      List<Integer> numbers,
      int moveCount,
      long[] boards,
      int[] successors,
      int[] levelEnds) {
    this.packing = packing;
    this.numbers = numbers;
    this.moveCount = moveCount;
    this.boards = boards;
    this.successors = successors;
    this.levelEnds = levelEnds;
  }

  /** The most states that a puzzle with this many moves may have. */
  public static int maxStates(int moveCount) {
    return Math.min(MAX_STATES, MAX_STATES_TIMES_MOVES / moveCount);
  }

  /** The numbers that occur on its boards, ascending. */
  public List<Integer> numbers() {
    return numbers;
  }

  public int moveCount() {
    return moveCount;
  }

  public int states() {
    return levelEnds[UNSOLVABLE];
  }

  /** How many states can be solved in at most this many moves. */
  public int statesWithin(int moves) {
    return levelEnds[Math.min(moves, MAX_DISTANCE)];
  }

  public int successor(int state, int move) {
    return successors[state * moveCount + move];
  }

  public void unpack(int state, int[] board) {
    packing.unpack(boards, state * packing.words, board);
  }

  /**
   * For each result of a block that starts at this state, the bits in which it differs from the
   * successor's board. The loop is short, so that the processor overlaps its cache misses.
   */
  long[] differences(MoveBlock block, int firstState) {
    long[] differences = new long[block.canBeMade.length];
    int words = packing.words;
    for (int word = 0; word < words; word++) {
      for (int i = 0; i < differences.length; i++) {
        int successor = Math.max(0, successors[firstState * moveCount + i]);
        differences[i] |= boards[successor * words + word] ^ block.results[i * words + word];
      }
    }
    return differences;
  }

  /** The state that has this board, or -1 if none has. */
  public int find(int[] board) {
    int[] probe = new int[board.length];
    for (int level = 0, from = 0; level < levelEnds.length; from = levelEnds[level++]) {
      for (int low = from, high = levelEnds[level]; low < high; ) {
        int middle = (low + high) >>> 1;
        unpack(middle, probe);
        int order = Arrays.compare(probe, board);
        if (order == 0) {
          return middle;
        } else if (order < 0) {
          low = middle + 1;
        } else {
          high = middle;
        }
      }
    }
    return -1;
  }

  /**
   * A byte for each state: its distance, or 255 if it is unsolvable. They are not yet certified.
   */
  public byte[] distances() {
    byte[] distances = new byte[states()];
    for (int level = 0, from = 0; level < levelEnds.length; from = levelEnds[level++]) {
      Arrays.fill(distances, from, levelEnds[level], (byte) level);
    }
    return distances;
  }

  /** The size of its tables. */
  public long bytes() {
    return (long) Long.BYTES * boards.length + (long) Integer.BYTES * successors.length;
  }

  /** The hash of its boards, its successors and its distances. Reports store it. */
  public String sha256() {
    MessageDigest digest = Sha256.newDigest();
    digest.update(
        List.of(packing.cells, moveCount, numbers, Arrays.toString(levelEnds))
            .toString()
            .getBytes(UTF_8));
    ByteBuffer buffer = ByteBuffer.allocate(Long.BYTES * HASHED_AT_ONCE);
    for (int from = 0; from < boards.length; from += HASHED_AT_ONCE) {
      int count = Math.min(HASHED_AT_ONCE, boards.length - from);
      buffer.asLongBuffer().put(boards, from, count);
      digest.update(buffer.array(), 0, Long.BYTES * count);
    }
    for (int from = 0; from < successors.length; from += HASHED_AT_ONCE) {
      int count = Math.min(HASHED_AT_ONCE, successors.length - from);
      buffer.asIntBuffer().put(successors, from, count);
      digest.update(buffer.array(), 0, Integer.BYTES * count);
    }
    return HexFormat.of().formatHex(digest.digest());
  }
}
