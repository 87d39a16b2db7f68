package clocksaudit.referee;

import clocksaudit.puzzle.DialPuzzle;

/**
 * Neighbouring dials, read as a number of their own. It turns them digit by digit, which is slow,
 * so it is used once for each entry of a table or for each block.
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
