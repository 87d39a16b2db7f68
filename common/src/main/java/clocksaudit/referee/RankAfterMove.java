package clocksaudit.referee;

import java.util.Arrays;

/**
 * The rank that a board has after one permutation of its cells, found without making that board.
 *
 * <p>A rank is a weighted count of inversions: each piece adds a factorial for each smaller piece
 * in a later cell. So the rank after the permutation is a sum over the pairs of cells before it.
 * Within a {@link PieceBlocks block}, that sum has three parts, which all come from lookup tables:
 *
 * <ul>
 *   <li>two first cells add the same for every state;
 *   <li>two last cells add what depends on the state's index alone, in any block;
 *   <li>a first and a last cell add what depends on the piece in that last cell alone.
 * </ul>
 */
final class RankAfterMove {
  /** The index of a piece among the last pieces fits in this many bits. */
  private static final int BITS = 3;

  private static final int PIECES = 1 << BITS;

  /** Each table is for two of the last cells. */
  private static final int TABLES = PieceBlocks.MAX_LAST_CELLS / 2;

  private static final int ENTRIES = PIECES * PIECES;

  private final int firstCells;

  /** What is added if the piece in one cell is larger than that in another. */
  private final int[][] weights;

  /** For each index in a block, what the pairs of last cells add. */
  private final int[] lastPairs;

  /** The piece in each cell moves to that cell's target. */
  RankAfterMove(int[] targets, int firstCells, int[][] boardsOfFirstBlock) {
    int cells = targets.length;
    this.firstCells = firstCells;
    weights = new int[cells][cells];
    for (int cell = 0; cell < cells; cell++) {
      int target = targets[cell];
      int weight = PieceBlocks.factorial(cells - 1 - target);
      Arrays.setAll(weights[cell], other -> target < targets[other] ? weight : 0);
    }
    lastPairs = new int[boardsOfFirstBlock.length];
    Arrays.setAll(lastPairs, index -> sumOfPairs(boardsOfFirstBlock[index], firstCells, cells));
  }

  /** Packs the order of the last pieces, from a board of the first block. */
  static int order(int[] board, int firstCells) {
    int order = 0;
    for (int cell = board.length - 1; cell >= firstCells; cell--) {
      order = (order << BITS) | (board[cell] - firstCells);
    }
    return order;
  }

  /** The tables of one block, end to end. The first includes what the pairs of first cells add. */
  int[] tables(int[] firstBoard) {
    int[] tables = new int[TABLES * ENTRIES];
    for (int table = 0; table < TABLES; table++) {
      int[] left = withFirstCells(firstBoard, firstCells + 2 * table);
      int[] right = withFirstCells(firstBoard, firstCells + 2 * table + 1);
      int constant = table == 0 ? sumOfPairs(firstBoard, 0, firstCells) : 0;
      for (int entry = 0; entry < ENTRIES; entry++) {
        tables[table * ENTRIES + entry] = constant + left[entry % PIECES] + right[entry / PIECES];
      }
    }
    return tables;
  }

  /** The rank for the state with this index and {@link #order}, in the block of these tables. */
  int rank(int[] tables, int index, int order) {
    return lastPairs[index]
        + entry(tables, 0, order)
        + entry(tables, 1, order)
        + entry(tables, 2, order)
        + entry(tables, 3, order);
  }

  private static int entry(int[] tables, int table, int order) {
    return tables[table * ENTRIES + ((order >>> (2 * BITS * table)) & (ENTRIES - 1))];
  }

  /**
   * For each of the last pieces: what this cell adds with all the first cells, if it holds that
   * piece. A cell past the end of the board adds nothing.
   */
  private int[] withFirstCells(int[] firstBoard, int cell) {
    int[] sums = new int[PIECES];
    for (int first = 0; first < firstCells && cell < firstBoard.length; first++) {
      for (int last = firstCells; last < firstBoard.length; last++) {
        sums[last - firstCells] += pair(first, firstBoard[first], cell, firstBoard[last]);
      }
    }
    return sums;
  }

  private int sumOfPairs(int[] board, int fromCell, int toCell) {
    int sum = 0;
    for (int cell = fromCell; cell < toCell; cell++) {
      for (int other = fromCell; other < cell; other++) {
        sum += pair(cell, board[cell], other, board[other]);
      }
    }
    return sum;
  }

  private int pair(int cell, int piece, int otherCell, int otherPiece) {
    return piece > otherPiece ? weights[cell][otherCell] : weights[otherCell][cell];
  }
}
