package clocksaudit.referee;

import clocksaudit.puzzle.PiecePuzzle;

/** A board of pieces, packed into one {@code long} with four bits for each cell. */
final class PieceBoard implements Board {
  private static final int BITS = 4;

  /** The lowest bit of every cell. */
  private static final long LOW_BITS = 0x1111111111111111L;

  private static final int PIECE = (1 << BITS) - 1;
  private static final long IN_ORDER = 0xfedcba9876543210L;

  private final int cells;
  private final PieceMoves moves;
  private final PieceMoves undoneMoves;

  /** For each cell, the number of ways to arrange the cells after it. */
  private final int[] weights;

  private final boolean inverts;
  private long board;

  /**
   * If the task is to get from the solved board to the one in the input, the board is stored
   * inverted, since reaching a board takes the same moves as solving its inverse.
   */
  PieceBoard(PiecePuzzle puzzle, boolean inverts) {
    this.inverts = inverts;
    cells = puzzle.cells();
    moves = new PieceMoves(puzzle, false);
    undoneMoves = new PieceMoves(puzzle, true);
    weights = new int[cells];
    weights[cells - 1] = 1;
    for (int cell = cells - 2; cell >= 0; cell--) {
      weights[cell] = weights[cell + 1] * (cells - 1 - cell);
    }
  }

  @Override
  public void set(long state) {
    long unused = IN_ORDER;
    long packed = 0;
    int rest = (int) state;
    for (int cell = 0; cell < cells; cell++) {
      int digit = rest / weights[cell];
      rest -= digit * weights[cell];
      packed |= (long) piece(unused, digit) << (BITS * cell);
      long below = (1L << (BITS * digit)) - 1;
      unused = (unused & below) | ((unused >>> BITS) & ~below);
    }
    board = inverts ? inverse(packed) : packed;
  }

  @Override
  public boolean allows(int move) {
    return moves.allows(move, blankCell());
  }

  @Override
  public void play(int move) {
    board = moved(moves, move);
  }

  @Override
  public long after(int move) {
    return rank(moved(moves, move));
  }

  @Override
  public long state() {
    return rank(board);
  }

  @Override
  public long before(long state, int move) {
    set(state);
    return rank(moved(undoneMoves, move));
  }

  private long moved(PieceMoves among, int move) {
    int[] targets = among.targets(move, blankCell());
    long moved = 0;
    for (int cell = 0; cell < targets.length; cell++) {
      moved |= (long) piece(board, cell) << (BITS * targets[cell]);
    }
    return moved;
  }

  /** The lowest cell whose four bits all equal the blank's. */
  private int blankCell() {
    long differing = board ^ (moves.blank() * LOW_BITS);
    long anyDiffers = differing | (differing >>> 1) | (differing >>> 2) | (differing >>> 3);
    return Long.numberOfTrailingZeros(~anyDiffers & LOW_BITS) / BITS;
  }

  /**
   * The board's rank in dictionary order. {@code places} has four bits for each piece, which count
   * the smaller pieces not yet seen.
   */
  private long rank(long stored) {
    long rest = inverts ? inverse(stored) : stored;
    long places = IN_ORDER;
    int rank = 0;
    for (int cell = 0; cell < cells - 1; cell++, rest >>>= BITS) {
      int shift = BITS * (int) (rest & PIECE);
      rank += weights[cell] * (int) ((places >>> shift) & PIECE);
      places -= LOW_BITS << BITS << shift;
    }
    return rank;
  }

  private long inverse(long packed) {
    long inverse = 0;
    for (int cell = 0; cell < cells; cell++) {
      inverse |= (long) cell << (BITS * piece(packed, cell));
    }
    return inverse;
  }

  private static int piece(long packed, int cell) {
    return (int) (packed >>> (BITS * cell)) & PIECE;
  }
}
