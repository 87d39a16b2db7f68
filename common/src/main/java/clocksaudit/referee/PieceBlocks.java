package clocksaudit.referee;

import clocksaudit.puzzle.PiecePuzzle;
import java.util.stream.IntStream;

/**
 * Cuts the states of a puzzle of pieces into blocks. The boards of a block have the same pieces in
 * their first cells. In the last cells they have every order of the other pieces, and a state's
 * index in its block is the rank of that order.
 */
public final class PieceBlocks {
  static final int MAX_LAST_CELLS = 8;

  private final PiecePuzzle puzzle;
  private final int lastCells;
  private final int size;

  public PieceBlocks(PiecePuzzle puzzle) {
    this.puzzle = puzzle;
    // A small puzzle gets small blocks, so that the tables take less time than they save.
    lastCells = Math.min(MAX_LAST_CELLS, puzzle.cells() * 3 / 4);
    size = factorial(lastCells);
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

  /** How many cells are the same throughout a block. */
  int firstCells() {
    return puzzle.cells() - lastCells;
  }

  /** The first board of a block. The pieces in its last cells ascend. */
  int[] firstBoard(int block) {
    return puzzle.steps((long) block * size);
  }

  /**
   * The boards of block 0, whose first board is the solved one. So they also show how each board of
   * any block rearranges that block's first board.
   */
  int[][] boardsOfFirstBlock() {
    return IntStream.range(0, size).mapToObj(puzzle::steps).toArray(int[][]::new);
  }
}
