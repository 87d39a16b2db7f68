package clocksaudit.referee;

import clocksaudit.puzzle.Answer;
import java.util.function.LongToIntFunction;

/** Picks the right answer among the shortest ones, from the distances alone. */
sealed interface TieRule permits DialTies, TieRule.Greedy {
  /** Whether a shortest answer is the one to pick. */
  boolean picks(long state, Answer answer, boolean ascending);

  /** Adds the moves of that answer, for a solvable state at this distance. */
  void addMoves(long state, int distance, Answer answer);

  /**
   * When the order of moves matters, the lowest answer takes at each step the lowest move that
   * leads closer.
   */
  record Greedy(Board board, LongToIntFunction distances, int moveCount) implements TieRule {
    @Override
    public boolean picks(long state, Answer answer, boolean ascending) {
      board.set(state);
      for (int i = 0; i < answer.length(); i++) {
        if (playCloser(answer.length() - i) != answer.move(i)) {
          return false;
        }
      }
      return true;
    }

    @Override
    public void addMoves(long state, int distance, Answer answer) {
      board.set(state);
      for (int left = distance; left > 0; left--) {
        answer.add(playCloser(left), 1);
      }
    }

    private int playCloser(int distance) {
      for (int move = 0; move < moveCount; move++) {
        if (distances.applyAsInt(board.after(move)) < distance) {
          board.play(move);
          return move;
        }
      }
      throw Distances.refuted("No move leads closer from state " + board.state());
    }
  }
}
