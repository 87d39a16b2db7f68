package example;

import java.util.function.Function;
import java.util.stream.IntStream;

/** Solves the Towers of Hanoi from any board, by bringing the largest disc home first. */
public final class HanoiSolver implements Function<int[], int[]> {
  public static int[] solve(int[] board) {
    IntStream.Builder moves = IntStream.builder();
    gather(board, board.length - 1, Hanoi.GOAL, moves);
    return moves.build().toArray();
  }

  /** Brings this disc and all smaller ones to a peg. */
  private static void gather(int[] board, int disc, int to, IntStream.Builder moves) {
    if (disc < 0) {
      return;
    }
    int from = board[disc];
    if (from != to) {
      gather(board, disc - 1, 3 - from - to, moves);
      moves.add(2 * from + (to < from ? to : to - 1) + 1);
      board[disc] = to;
    }
    gather(board, disc - 1, to, moves);
  }

  @Override
  public int[] apply(int[] board) {
    return solve(board);
  }
}
