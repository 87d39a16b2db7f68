package example;

import clocksaudit.api.CustomPuzzle;
import java.util.Arrays;
import java.util.List;

/**
 * The Towers of Hanoi. A board has the peg of each disc, from 0 to 2, with the smallest disc first.
 * It is solved when all are on peg 2.
 */
public final class Hanoi implements CustomPuzzle {
  static final int GOAL = 2;

  /** For each move, the peg whose top disc it takes, and the peg on which it puts it. */
  static final int[][] MOVES = {{0, 1}, {0, 2}, {1, 0}, {1, 2}, {2, 0}, {2, 1}};

  private final int discs;

  public Hanoi(int discs) {
    this.discs = discs;
  }

  /** For --puzzle-class, which needs a constructor without arguments. */
  public Hanoi() {
    this(7);
  }

  @Override
  public List<int[]> starts() {
    return List.of(new int[discs]);
  }

  @Override
  public int moveCount() {
    return MOVES.length;
  }

  @Override
  public int[] move(int[] board, int move) {
    int from = MOVES[move - 1][0];
    int to = MOVES[move - 1][1];
    // The smallest disc on either peg must be the one that moves.
    for (int disc = 0; disc < discs && board[disc] != to; disc++) {
      if (board[disc] == from) {
        board[disc] = to;
        return board;
      }
    }
    return null;
  }

  @Override
  public boolean isSolved(int[] board) {
    return Arrays.stream(board).allMatch(peg -> peg == GOAL);
  }
}
