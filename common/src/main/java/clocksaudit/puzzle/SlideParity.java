package clocksaudit.puzzle;

/**
 * Each slide swaps two pieces and moves the blank one cell. So a board is solvable just when its
 * number of inversions and the blank's distance from home are both even or both odd. That holds
 * with all four directions, on a board of at least 2×2.
 */
record SlideParity(int cells, int columns, int blank) implements SolvableBoards {
  @Override
  public long count() {
    return Arrangements.count(cells) / 2;
  }

  /**
   * Ranks 2k and 2k + 1 of the other pieces differ by one swap, so just one of the two is solvable.
   */
  @Override
  public int[] board(long index) {
    int blankCell = (int) (index % cells);
    int[] even = board(blankCell, 2 * (index / cells));
    return isSolvable(even, blankCell) ? even : board(blankCell, 2 * (index / cells) + 1);
  }

  private int[] board(int blankCell, long rankOfOthers) {
    int[] others = new int[cells - 1];
    Arrangements.fill(rankOfOthers, cells - 1, others);
    int[] steps = new int[cells];
    steps[blankCell] = blank;
    for (int i = 0; i < others.length; i++) {
      steps[i < blankCell ? i : i + 1] = others[i] < blank ? others[i] : others[i] + 1;
    }
    return steps;
  }

  @Override
  public long indexOf(int[] steps) {
    int[] others = new int[cells - 1];
    int blankCell = 0;
    for (int cell = 0, i = 0; cell < cells; cell++) {
      if (steps[cell] == blank) {
        blankCell = cell;
      } else {
        others[i++] = steps[cell] < blank ? steps[cell] : steps[cell] - 1;
      }
    }
    return isSolvable(steps, blankCell) ? Arrangements.rank(others) / 2 * cells + blankCell : -1;
  }

  private boolean isSolvable(int[] steps, int blankCell) {
    int sum = blankCell / columns + blankCell % columns + blank / columns + blank % columns;
    for (int cell = 0, seen = 0; cell < cells; seen |= 1 << steps[cell++]) {
      sum += Integer.bitCount(seen >> steps[cell]);
    }
    return sum % 2 == 0;
  }
}
