package clocksaudit.referee;

import clocksaudit.puzzle.PiecePuzzle;
import java.util.stream.IntStream;

/**
 * Cuts the states of a puzzle of pieces into blocks. The boards of a block have the same prefix,
 * which is the pieces in their first few cells. Their suffixes are all the orders of the other
 * pieces, and a state's index in its block is the rank of its suffix among those.
 */
public final class PieceBlocks {
  /**
   * {@link RankAfterMove} has three bits for each piece of a suffix, and four tables of two cells.
   */
  static final int MAX_SUFFIX_LENGTH = 8;

  private final PiecePuzzle puzzle;
  private final int suffixLength;
  private final int size;

  public PieceBlocks(PiecePuzzle puzzle) {
    this.puzzle = puzzle;
    // A small puzzle gets small blocks, so that the tables take less time than they save.
    suffixLength = Math.min(MAX_SUFFIX_LENGTH, puzzle.cells() * 3 / 4);
    size = factorial(suffixLength);
  }

  static int factorial(int number) {
    return IntStream.rangeClosed(1, number).reduce(1, Math::multiplyExact);
  }

  public int count() {
    return (int) (puzzle.states() / size);
  }

  /** How many states each block has. */
  public int size() {
    return size;
  }

  int prefixLength() {
    return puzzle.cells() - suffixLength;
  }

  /** The first board of a block. The pieces in its suffix ascend. */
  int[] firstBoard(int block) {
    return puzzle.steps((long) block * size);
  }

  /**
   * The boards of block 0, whose first board is the solved one. Board i of any other block has, in
   * cell c, the piece that the block's first board has in cell {@code boards[i][c]}.
   */
  int[][] boardsOfFirstBlock() {
    return IntStream.range(0, size).mapToObj(puzzle::steps).toArray(int[][]::new);
  }
}
