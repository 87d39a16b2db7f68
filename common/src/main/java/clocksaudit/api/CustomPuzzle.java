package clocksaudit.api;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A puzzle whose states can be listed, written as code.
 *
 * <p>A board is an array of up to 64 numbers, and all boards have the same length. They may hold up
 * to 256 different numbers between them. Moves need not be reversible. The methods are called from
 * one thread, and must always give the same result for the same board.
 */
public interface CustomPuzzle {
  /** The states are all the boards that these can reach. */
  List<int[]> starts();

  /** How many moves there are, from 1 to 64. */
  int moveCount();

  /**
   * The board after a move, or null if the move cannot be made on this board. It may change and
   * return its argument.
   *
   * @param move from 1 to {@link #moveCount}
   */
  int @Nullable [] move(int[] board, int move);

  /** Any number of boards may be solved, but at least one must be. */
  boolean isSolved(int[] board);

  /** How many cells are in a row, where a board is drawn or given to a program. By default, all. */
  default int columns() {
    return starts().get(0).length;
  }
}
