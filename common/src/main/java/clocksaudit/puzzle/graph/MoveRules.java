package clocksaudit.puzzle.graph;

import static java.util.stream.Collectors.joining;

import clocksaudit.text.UnfinishedException;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/**
 * A puzzle as the {@link Explorer} sees it. A cell holds a code from 0, which stands for one of the
 * puzzle's numbers. Moves are indexed from 0.
 */
public interface MoveRules {
  int cells();

  int moveCount();

  /** Every code is below this. */
  int codeLimit();

  /** The number that each code stands for. */
  List<Integer> numbers();

  /** The states are all the boards that these can reach. */
  void forEachStart(Consumer<int[]> action);

  /**
   * Writes the board after a move, and leaves the first as it is. False if the move cannot be made.
   */
  boolean move(int[] board, int move, int[] result);

  boolean isSolved(int[] board);

  default boolean isThreadSafe() {
    return true;
  }

  /**
   * Is called once all the boards are known. From then on, a lower code must stand for a lower
   * number. Returns the new code for each old one.
   */
  default int[] sortCodes() {
    return IntStream.range(0, codeLimit()).toArray();
  }

  /** The exception for rules that gave two results for one board. */
  default RuntimeException unrepeatable(String message) {
    return new UnfinishedException(
        message
            + ", so no verdict can be trusted. This is a bug in clocks-audit or faulty memory.");
  }

  /** A board's numbers, for a message. */
  default String show(int[] board) {
    List<Integer> numbers = numbers();
    return IntStream.of(board).mapToObj(code -> numbers.get(code).toString()).collect(joining(" "));
  }
}
