package clocksaudit.referee;

import clocksaudit.puzzle.Puzzle;
import java.util.stream.IntStream;

/** The referee's board, on which it plays moves. */
sealed interface Board {
  static Board of(Puzzle puzzle) {
    return puzzle.faceCount() == 2 ? new Toggles(puzzle) : new Tables(puzzle);
  }

  void set(int state);

  void play(int move);

  /** The state that the move would lead to. */
  int after(int move);

  boolean isSolved();

  /** With two faces, a state's bits are its dials and a move flips some. */
  final class Toggles implements Board {
    private final int[] keys;
    private int state;

    Toggles(Puzzle puzzle) {
      keys = IntStream.range(0, puzzle.moveCount()).map(puzzle::key).toArray();
    }

    @Override
    public void set(int state) {
      this.state = state;
    }

    @Override
    public void play(int move) {
      state = after(move);
    }

    @Override
    public int after(int move) {
      return state ^ keys[move];
    }

    @Override
    public boolean isSolved() {
      return state == 0;
    }
  }

  /**
   * With any number of faces, each third of the dials has a table small enough to stay in cache.
   */
  final class Tables implements Board {
    private final int[][] highAfter;
    private final int[][] middleAfter;
    private final int[][] lowAfter;
    private final int middleSize;
    private final int lowSize;
    private int high;
    private int middle;
    private int low;

    Tables(Puzzle puzzle) {
      int dials = puzzle.dials();
      highAfter = new DialRange(puzzle, 0, dials / 3).table();
      middleAfter = new DialRange(puzzle, dials / 3, 2 * dials / 3).table();
      lowAfter = new DialRange(puzzle, 2 * dials / 3, dials).table();
      middleSize = middleAfter[0].length;
      lowSize = lowAfter[0].length;
    }

    @Override
    public void set(int state) {
      high = state / lowSize / middleSize;
      middle = state / lowSize % middleSize;
      low = state % lowSize;
    }

    @Override
    public void play(int move) {
      high = highAfter[move][high];
      middle = middleAfter[move][middle];
      low = lowAfter[move][low];
    }

    @Override
    public int after(int move) {
      return (highAfter[move][high] * middleSize + middleAfter[move][middle]) * lowSize
          + lowAfter[move][low];
    }

    @Override
    public boolean isSolved() {
      return (high | middle | low) == 0;
    }
  }
}
