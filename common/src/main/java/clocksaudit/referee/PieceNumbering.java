package clocksaudit.referee;

import clocksaudit.puzzle.PiecePuzzle;
import clocksaudit.puzzle.SolvableBoards;
import java.util.stream.LongStream;

/**
 * Renumbers states so that the solvable ones come first, each at its index among the solvable
 * boards. An unsolvable state keeps its rank if that is at least {@link #solvable}. Otherwise it
 * gets a number by cycle walking: while the number is too small, it is replaced by the rank of the
 * solvable board that has that index.
 */
public record PieceNumbering(PiecePuzzle puzzle, SolvableBoards boards) implements Numbering {
  @Override
  public long solvable() {
    return boards.count();
  }

  @Override
  public long state(long number) {
    if (number < solvable()) {
      return puzzle.state(boards.board(number));
    }
    long state = number;
    for (long index = indexOf(state); index >= 0; index = indexOf(state)) {
      state = index;
    }
    return state;
  }

  @Override
  public long number(long state) {
    long index = indexOf(state);
    long number = state;
    while (index < 0 && number < solvable()) {
      number = state(number);
    }
    return index < 0 ? number : index;
  }

  private long indexOf(long state) {
    return boards.indexOf(puzzle.steps(state));
  }

  @Override
  public long sumOfSolvable() {
    return LongStream.range(0, solvable()).parallel().map(this::state).sum();
  }
}
