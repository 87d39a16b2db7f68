package clocksaudit.referee;

import clocksaudit.puzzle.DialPuzzle;

/**
 * Neighbouring dials, read as a number of their own. This is all the referee's move arithmetic:
 * digit by digit, and too slow for anything but filling tables.
 */
public record DialRange(DialPuzzle puzzle, int from, int to) {
  public int size() {
    return Math.toIntExact(puzzle.statesOf(to - from));
  }

  /** The value of these dials after the move. */
  public int turn(int value, int move) {
    int turned = value;
    for (int dial : puzzle.moves().get(move)) {
      if (dial >= from && dial < to) {
        int weight = (int) puzzle.statesOf(to - 1 - dial);
        int steps = value / weight % puzzle.faceCount();
        turned += ((steps + 1) % puzzle.faceCount() - steps) * weight;
      }
    }
    return turned;
  }

  /** What each move makes of each value. */
  public int[][] table() {
    int[][] table = new int[puzzle.moveCount()][size()];
    for (int move = 0; move < table.length; move++) {
      for (int value = 0; value < table[move].length; value++) {
        table[move][value] = turn(value, move);
      }
    }
    return table;
  }
}
