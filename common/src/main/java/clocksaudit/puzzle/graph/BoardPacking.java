package clocksaudit.puzzle.graph;

import java.io.Serializable;

/**
 * How a board's codes are packed into a few words, with the first cell in the highest bits used.
 */
final class BoardPacking implements Serializable {
  final int cells;
  final int bitsPerCell;
  final int words;
  private final int cellsPerWord;

  BoardPacking(int cells, int codeLimit) {
    this.cells = cells;
    bitsPerCell = Math.max(1, Integer.SIZE - Integer.numberOfLeadingZeros(codeLimit - 1));
    cellsPerWord = Long.SIZE / bitsPerCell;
    words = (cells + cellsPerWord - 1) / cellsPerWord;
  }

  void pack(int[] board, long[] packed, int at) {
    for (int word = 0, cell = 0; word < words; word++) {
      long bits = 0;
      for (int end = Math.min(cells, cell + cellsPerWord); cell < end; cell++) {
        bits = bits << bitsPerCell | board[cell];
      }
      packed[at + word] = bits;
    }
  }

  void unpack(long[] packed, int at, int[] board) {
    int mask = (1 << bitsPerCell) - 1;
    for (int word = 0; word < words; word++) {
      long bits = packed[at + word];
      int first = word * cellsPerWord;
      for (int cell = Math.min(cells, first + cellsPerWord) - 1; cell >= first; cell--) {
        board[cell] = (int) bits & mask;
        bits >>>= bitsPerCell;
      }
    }
  }
}
