package clocksaudit.puzzle;

import clocksaudit.text.NumberLine;
import java.io.Serializable;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What a solver said of one state: moves, a count of moves, both, "impossible", or nothing
 * readable. It is a buffer, cleared and filled again for each state, so that judging allocates
 * nothing.
 */
public final class Answer implements Serializable {
  private static final int NO_COUNT = -1;

  /** For each byte: the places of its bits, one in each byte of a word, and how many they are. */
  private static final long[] PLACES = new long[256];

  private static final byte[] PLACE_COUNTS = new byte[256];

  static {
    for (int value = 1; value < PLACES.length; value++) {
      PLACES[value] =
          (PLACES[value & (value - 1)] << Byte.SIZE) | Integer.numberOfTrailingZeros(value);
      PLACE_COUNTS[value] = (byte) Integer.bitCount(value);
    }
  }

  public static final String IMPOSSIBLE = "impossible";

  private static final NumberLine MOVE_NUMBERS =
      new NumberLine(IntStream.rangeClosed(1, 256).boxed().toList());

  private static final VarHandle WORDS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
  private static final long ONE_PER_BYTE = 0x0101010101010101L;

  /** One byte for each move, with room to read or write a whole word at the end. */
  private byte[] moves = new byte[Long.SIZE + Long.BYTES];

  /** The same moves as a bit for each, if that is how they were given, and otherwise 0. */
  private long bits;

  private int length;
  private int count = NO_COUNT;
  private boolean listsMoves = true;
  private boolean impossible;
  private @Nullable MismatchKind fault;
  private @Nullable String printed;
  private @Nullable String cause;
  private String detail = "";

  /** Makes this the answer with no moves. */
  public void clear() {
    length = 0;
    bits = 0;
    count = NO_COUNT;
    listsMoves = true;
    impossible = false;
    // Storing a reference costs more than testing it.
    if (fault != null || !detail.isEmpty()) {
      fault = null;
      printed = null;
      cause = null;
      detail = "";
    }
  }

  /** Makes the moves those whose bits are set, once each and ascending. */
  public void setBits(long moveBits) {
    int end = writeMovesOfHalf((int) moveBits, 0, 0);
    int high = (int) (moveBits >>> Integer.SIZE);
    length = high == 0 ? end : writeMovesOfHalf(high, Integer.SIZE, end);
    bits = moveBits;
  }

  /**
   * Writes the moves of 32 bits from this index on, and returns the index after them. The loop has
   * a fixed length, so that the compiler unrolls it.
   */
  private int writeMovesOfHalf(int half, int firstMove, int start) {
    byte[] bytes = moves;
    int end = start;
    for (int shift = 0; shift < Integer.SIZE; shift += Byte.SIZE) {
      int eight = (half >>> shift) & 0xff;
      WORDS.set(bytes, end, PLACES[eight] + (firstMove + shift) * ONE_PER_BYTE);
      end += PLACE_COUNTS[eight];
    }
    return end;
  }

  /**
   * What {@link #setBits} was given, or 0 if the moves came any other way or have changed since.
   */
  public long bits() {
    return bits;
  }

  /** Appends up to eight moves, which come one in each byte from the lowest. */
  public void addBytes(long eightMoves, int howMany) {
    if (length + 2 * Long.BYTES > moves.length) {
      moves = Arrays.copyOf(moves, 2 * moves.length);
    }
    WORDS.set(moves, length, eightMoves);
    length += howMany;
    bits = 0;
  }

  /** Appends a move this many times, which may be none. */
  public void add(int move, int times) {
    int end = length + times;
    bits = 0;
    if (end + Long.BYTES > moves.length) {
      moves = Arrays.copyOf(moves, 2 * (end + Long.BYTES));
    }
    // Writing a word whatever the count saves a branch that the processor cannot predict.
    WORDS.set(moves, length, move * ONE_PER_BYTE);
    if (times > Long.BYTES) {
      Arrays.fill(moves, length, end, (byte) move);
    }
    length = end;
  }

  /** Records the number of moves that the solver stated beside its moves. */
  public void setCount(int count) {
    this.count = count;
  }

  /** Makes this an answer that says how many moves it takes, and not which. */
  public void setCountOnly(int count) {
    this.count = count;
    length = 0;
    bits = 0;
    listsMoves = false;
  }

  /** Makes this the same answer as another. */
  public void copy(Answer other) {
    if (moves.length < other.moves.length) {
      moves = new byte[other.moves.length];
    }
    System.arraycopy(other.moves, 0, moves, 0, other.length);
    bits = other.bits;
    length = other.length;
    count = other.count;
    listsMoves = other.listsMoves;
    impossible = other.impossible;
    fault = other.fault;
    printed = other.printed;
    cause = other.cause;
    detail = other.detail;
  }

  public void setImpossible() {
    clear();
    listsMoves = false;
    impossible = true;
  }

  /** Records that there is no readable answer, with whatever the solver printed instead. */
  public void setFault(MismatchKind fault, @Nullable String printed) {
    clear();
    listsMoves = false;
    this.fault = fault;
    this.printed = printed;
  }

  public static Answer ofFault(MismatchKind fault, @Nullable String printed, String detail) {
    Answer answer = new Answer();
    answer.setFault(fault, printed);
    answer.setDetail(detail);
    return answer;
  }

  /** Names the reason for a fault in a few words, such as "segmentation fault". */
  public void setCause(@Nullable String cause) {
    this.cause = cause;
  }

  public @Nullable String cause() {
    return cause;
  }

  public void setDetail(String detail) {
    this.detail = detail;
  }

  /** How many moves the solver says that it takes. */
  public int count() {
    return count == NO_COUNT ? length : count;
  }

  /** How many moves are listed. */
  public int length() {
    return length;
  }

  public int move(int index) {
    return Byte.toUnsignedInt(moves[index]);
  }

  /** Up to eight moves from this index on, one in each byte, with zeros after the last. */
  public long eightMoves(int index) {
    long word = (long) WORDS.get(moves, index);
    return word & (-1L >>> (Byte.SIZE * Math.max(0, index + Long.BYTES - length)));
  }

  public boolean isImpossible() {
    return impossible;
  }

  public boolean isMoves() {
    return listsMoves;
  }

  public @Nullable MismatchKind fault() {
    return fault;
  }

  public @Nullable String printed() {
    return printed;
  }

  public String detail() {
    return detail;
  }

  /** How often each move is made. */
  public int[] uses(int moveCount) {
    int[] uses = new int[moveCount];
    for (int i = 0; i < length; i++) {
      uses[move(i)]++;
    }
    return uses;
  }

  /** The moves, numbered from 1, or "impossible". */
  public String text() {
    if (impossible) {
      return IMPOSSIBLE;
    }
    int[] indices = new int[length];
    for (int i = 0; i < length; i++) {
      indices[i] = move(i);
    }
    return MOVE_NUMBERS.of(indices);
  }
}
