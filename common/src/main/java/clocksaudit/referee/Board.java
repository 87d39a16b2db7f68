package clocksaudit.referee;

import clocksaudit.problem.Problem;
import clocksaudit.problem.Rules;
import clocksaudit.puzzle.DialPuzzle;
import clocksaudit.puzzle.GraphPuzzle;
import clocksaudit.puzzle.PiecePuzzle;
import java.util.stream.IntStream;

/** The referee's board, on which it plays moves. */
public sealed interface Board
    permits Board.Dials, Board.Toggles, Board.Tables, PieceBoard, GraphBoard {
  static Board of(Problem problem) {
    if (problem.puzzle() instanceof GraphPuzzle puzzle) {
      return new GraphBoard(puzzle.graph());
    }
    return problem.puzzle() instanceof PiecePuzzle pieces
        ? new PieceBoard(pieces, problem.rules().goal() == Rules.Goal.INPUT)
        : of(problem.dialPuzzle());
  }

  static Board of(DialPuzzle puzzle) {
    if (puzzle.faceCount() == 2) {
      return new Toggles(puzzle);
    }
    return puzzle.states() <= Tables.MAX_STATES ? new Tables(puzzle) : new Dials(puzzle);
  }

  void set(long state);

  /** Whether the move can be made now. One that cannot leaves the board as it is. */
  default boolean allows(int move) {
    return true;
  }

  void play(int move);

  /** The state that the move would lead to. */
  long after(int move);

  long state();

  /**
   * The state from which the move leads to this one. With dials, repeating a move comes back to it
   * in the end.
   */
  default long before(long state, int move) {
    set(state);
    while (after(move) != state) {
      play(move);
    }
    return state();
  }

  /** For a board whose thirds are too large for tables, each dial is turned by itself. */
  final class Dials implements Board {
    private final DialPuzzle puzzle;
    private final int last;
    private final int[][] moves;
    private final long[] weights;
    private final int[] steps;
    private long state;

    Dials(DialPuzzle puzzle) {
      this.puzzle = puzzle;
      last = puzzle.faceCount() - 1;
      moves =
          puzzle.moves().stream()
              .map(dials -> dials.stream().mapToInt(Integer::intValue).toArray())
              .toArray(int[][]::new);
      weights = IntStream.range(0, puzzle.cells()).mapToLong(puzzle::weight).toArray();
      steps = new int[puzzle.cells()];
    }

    @Override
    public void set(long state) {
      this.state = state;
      puzzle.steps(state, steps);
    }

    @Override
    public void play(int move) {
      state = after(move);
      for (int dial : moves[move]) {
        steps[dial] = steps[dial] == last ? 0 : steps[dial] + 1;
      }
    }

    @Override
    public long after(int move) {
      long next = state;
      for (int dial : moves[move]) {
        next += (steps[dial] == last ? -last : 1) * weights[dial];
      }
      return next;
    }

    @Override
    public long state() {
      return state;
    }
  }

  /** With two faces, a state's bits are its dials and a move flips some. */
  final class Toggles implements Board {
    private final long[] keys;
    private long state;

    Toggles(DialPuzzle puzzle) {
      keys = IntStream.range(0, puzzle.moveCount()).mapToLong(puzzle::key).toArray();
    }

    @Override
    public void set(long state) {
      this.state = state;
    }

    @Override
    public void play(int move) {
      state = after(move);
    }

    @Override
    public long after(int move) {
      return state ^ keys[move];
    }

    @Override
    public long state() {
      return state;
    }
  }

  /**
   * With any number of faces, each third of the dials has a table small enough to stay in cache.
   */
  final class Tables implements Board {
    /** Up to here, each third of the dials has a table that fits in the cache. */
    private static final long MAX_STATES = 1 << 30;

    private final int[][] highAfter;
    private final int[][] middleAfter;
    private final int[][] lowAfter;
    private final int middleSize;
    private final int lowSize;
    private int high;
    private int middle;
    private int low;

    Tables(DialPuzzle puzzle) {
      int dials = puzzle.cells();
      highAfter = new DialRange(puzzle, 0, dials / 3).table();
      middleAfter = new DialRange(puzzle, dials / 3, 2 * dials / 3).table();
      lowAfter = new DialRange(puzzle, 2 * dials / 3, dials).table();
      middleSize = middleAfter[0].length;
      lowSize = lowAfter[0].length;
    }

    @Override
    public void set(long state) {
      high = (int) (state / lowSize / middleSize);
      middle = (int) (state / lowSize % middleSize);
      low = (int) (state % lowSize);
    }

    @Override
    public void play(int move) {
      high = highAfter[move][high];
      middle = middleAfter[move][middle];
      low = lowAfter[move][low];
    }

    @Override
    public long after(int move) {
      return join(highAfter[move][high], middleAfter[move][middle], lowAfter[move][low]);
    }

    @Override
    public long state() {
      return join(high, middle, low);
    }

    private long join(long first, int second, int third) {
      return (first * middleSize + second) * lowSize + third;
    }
  }
}
