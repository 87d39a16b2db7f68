package clocksaudit.referee;

import clocksaudit.puzzle.PiecePuzzle;
import java.util.List;
import java.util.stream.IntStream;

/** A board of pieces in one word, with four bits for each cell. */
public final class PieceBoard implements Board {
  private static final int BITS = 4;
  private static final int PIECE = (1 << BITS) - 1;
  private static final long IN_ORDER = 0xfedcba9876543210L;
  private static final long LOW_BITS = 0x1111111111111111L;

  private final int cells;
  private final int[] weights;
  private final boolean inverts;

  /**
   * For slides: the blank, and for each move and cell of the blank, where it goes. Off the board,
   * it stays.
   */
  private final int blank;

  private final int[][] targets;

  /** For permutations: for each move and cell, the cell whose piece moves into it. */
  private final int[][] sources;

  /**
   * For slides, the targets of the opposite directions. For permutations, the sources of the
   * inverses.
   */
  private final int[][] undoing;

  private long board;

  /**
   * If the goal is the board of the input, the board is stored inverted, since reaching a board
   * takes the same moves as solving its inverse.
   */
  PieceBoard(PiecePuzzle puzzle, boolean inverts) {
    this.inverts = inverts;
    cells = puzzle.cells();
    weights = new int[cells];
    for (int cell = cells - 1, weight = 1; cell >= 0; weight *= cells - cell--) {
      weights[cell] = weight;
    }
    if (puzzle.moves() instanceof PiecePuzzle.Slides slides) {
      blank = slides.blank();
      targets = slides.directions().stream().map(way -> targets(puzzle, way)).toArray(int[][]::new);
      undoing =
          slides.directions().stream()
              .map(way -> targets(puzzle, way.opposite()))
              .toArray(int[][]::new);
      sources = new int[0][];
    } else {
      List<List<Integer>> moves = ((PiecePuzzle.Permutations) puzzle.moves()).sources();
      blank = 0;
      targets = new int[0][];
      sources =
          moves.stream()
              .map(move -> IntStream.range(0, cells).map(move::get).toArray())
              .toArray(int[][]::new);
      undoing =
          moves.stream()
              .map(move -> IntStream.range(0, cells).map(move::indexOf).toArray())
              .toArray(int[][]::new);
    }
  }

  private static int[] targets(PiecePuzzle puzzle, PiecePuzzle.Direction way) {
    return IntStream.range(0, puzzle.cells())
        .map(
            cell -> {
              int row = cell / puzzle.columns() + way.down;
              int column = cell % puzzle.columns() + way.right;
              return row >= 0 && row < puzzle.rows() && column >= 0 && column < puzzle.columns()
                  ? row * puzzle.columns() + column
                  : cell;
            })
        .toArray();
  }

  @Override
  public void set(long state) {
    long unused = IN_ORDER;
    long word = 0;
    int rest = (int) state;
    for (int cell = 0; cell < cells; cell++) {
      int digit = rest / weights[cell];
      rest -= digit * weights[cell];
      word |= (long) piece(unused, digit) << (BITS * cell);
      long below = (1L << (BITS * digit)) - 1;
      unused = (unused & below) | ((unused >>> BITS) & ~below);
    }
    board = inverts ? inverse(word) : word;
  }

  @Override
  public boolean allows(int move) {
    return targets.length == 0 || targets[move][blankCell()] != blankCell();
  }

  @Override
  public void play(int move) {
    board = moved(targets.length == 0 ? sources[move] : targets[move]);
  }

  @Override
  public long after(int move) {
    return rank(moved(targets.length == 0 ? sources[move] : targets[move]));
  }

  @Override
  public long state() {
    return rank(board);
  }

  @Override
  public long before(long state, int move) {
    set(state);
    return undone(move);
  }

  /** The state from which the move leads to this one, or this one if there is none. */
  public long undone(int move) {
    return rank(moved(undoing[move]));
  }

  private long moved(int[] table) {
    if (targets.length > 0) {
      int from = blankCell();
      long difference = blank ^ piece(board, table[from]);
      return board ^ (difference << (BITS * from)) ^ (difference << (BITS * table[from]));
    }
    long word = 0;
    for (int cell = 0; cell < cells; cell++) {
      word |= (long) piece(board, table[cell]) << (BITS * cell);
    }
    return word;
  }

  /** The lowest cell whose four bits all equal the blank's. */
  private int blankCell() {
    long differing = board ^ (blank * LOW_BITS);
    return Long.numberOfTrailingZeros(
            ~(differing | (differing >>> 1) | (differing >>> 2) | (differing >>> 3)) & LOW_BITS)
        / BITS;
  }

  /**
   * The board's rank in dictionary order. {@code places} has four bits for each piece, which count
   * the smaller pieces not yet seen.
   */
  private long rank(long moved) {
    long word = inverts ? inverse(moved) : moved;
    long places = IN_ORDER;
    int rank = 0;
    for (int cell = 0; cell < cells - 1; cell++, word >>>= BITS) {
      int shift = BITS * (int) (word & PIECE);
      rank += weights[cell] * (int) ((places >>> shift) & PIECE);
      places -= LOW_BITS << BITS << shift;
    }
    return rank;
  }

  private long inverse(long word) {
    long inverse = 0;
    for (int cell = 0; cell < cells; cell++) {
      inverse |= (long) cell << (BITS * piece(word, cell));
    }
    return inverse;
  }

  private static int piece(long word, int cell) {
    return (int) (word >>> (BITS * cell)) & PIECE;
  }
}
