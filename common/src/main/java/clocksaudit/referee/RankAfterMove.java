package clocksaudit.referee;

import java.util.Arrays;

/**
 * The rank that a board has after one permutation of its cells, found without making that board.
 *
 * <p>A rank is a weighted count of inversions (the Lehmer code): a piece with k cells after it adds
 * k! for each smaller piece in those cells. So the board 2 0 3 1 has the rank 2·3! + 0·2! + 1·1! =
 * 13. A permutation changes only which pairs of cells count, and with what weight. So the rank
 * after it is still a sum over the pairs of cells before it. Within a {@link PieceBlocks block},
 * that sum has three parts, which all come from lookup tables:
 *
 * <ul>
 *   <li>pairs within the prefix add the same for every state of the block;
 *   <li>pairs within the suffix add an amount that depends only on the state's index;
 *   <li>the pairs of one suffix cell with the prefix add an amount that depends only on the block
 *       and the piece in that cell.
 * </ul>
 */
final class RankAfterMove {
  /** The index of a piece among those of the suffix fits in this many bits. */
  private static final int BITS = 3;

  private static final int PIECES = 1 << BITS;

  /** Each table is for two cells of the suffix. */
  private static final int TABLES = PieceBlocks.MAX_SUFFIX_LENGTH / 2;

  private static final int ENTRIES = PIECES * PIECES;

  private final int prefixLength;

  /**
   * At [a][b] is what is added if, before the move, the piece in cell a is larger than the piece in
   * cell b.
   */
  private final int[][] weights;

  /** For each index in a block, what the pairs within the suffix add. */
  private final int[] suffixPairs;

  /** The piece in each cell moves to that cell's target. */
  RankAfterMove(int[] targets, int prefixLength, int[][] boardsOfFirstBlock) {
    int cells = targets.length;
    this.prefixLength = prefixLength;
    weights = new int[cells][cells];
    for (int cell = 0; cell < cells; cell++) {
      int target = targets[cell];
      int weight = PieceBlocks.factorial(cells - 1 - target);
      Arrays.setAll(weights[cell], other -> target < targets[other] ? weight : 0);
    }
    suffixPairs = new int[boardsOfFirstBlock.length];
    Arrays.setAll(suffixPairs, index -> sumOfPairs(boardsOfFirstBlock[index], prefixLength, cells));
  }

  /** Packs the suffix of a board of block 0 into one number. */
  static int packSuffix(int[] board, int prefixLength) {
    int suffix = 0;
    for (int cell = board.length - 1; cell >= prefixLength; cell--) {
      suffix = (suffix << BITS) | (board[cell] - prefixLength);
    }
    return suffix;
  }

  /**
   * The tables of one block, end to end. The first includes what the pairs within the prefix add.
   */
  int[] tables(int[] firstBoard) {
    int[] tables = new int[TABLES * ENTRIES];
    for (int table = 0; table < TABLES; table++) {
      int[] left = pairsWithPrefix(firstBoard, prefixLength + 2 * table);
      int[] right = pairsWithPrefix(firstBoard, prefixLength + 2 * table + 1);
      int constant = table == 0 ? sumOfPairs(firstBoard, 0, prefixLength) : 0;
      for (int entry = 0; entry < ENTRIES; entry++) {
        tables[table * ENTRIES + entry] = constant + left[entry % PIECES] + right[entry / PIECES];
      }
    }
    return tables;
  }

  /**
   * The rank for the state with this index and {@link #packSuffix suffix}, in the block of these
   * tables.
   */
  int rank(int[] tables, int index, int suffix) {
    return suffixPairs[index]
        + entry(tables, 0, suffix)
        + entry(tables, 1, suffix)
        + entry(tables, 2, suffix)
        + entry(tables, 3, suffix);
  }

  private static int entry(int[] tables, int table, int suffix) {
    return tables[table * ENTRIES + ((suffix >>> (2 * BITS * table)) & (ENTRIES - 1))];
  }

  /**
   * For each piece of the suffix: what the pairs of this cell with the prefix add, if it holds that
   * piece. A cell past the end of the board adds nothing.
   */
  private int[] pairsWithPrefix(int[] firstBoard, int cell) {
    int[] sums = new int[PIECES];
    if (cell >= firstBoard.length) {
      return sums;
    }
    for (int prefixCell = 0; prefixCell < prefixLength; prefixCell++) {
      for (int piece = 0; prefixLength + piece < firstBoard.length; piece++) {
        sums[piece] +=
            pair(prefixCell, firstBoard[prefixCell], cell, firstBoard[prefixLength + piece]);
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
