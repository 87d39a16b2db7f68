package clocksaudit.solver.user;

import clocksaudit.api.CustomPuzzle;
import clocksaudit.puzzle.PuzzleFile;
import clocksaudit.puzzle.graph.MoveRules;
import clocksaudit.text.BadInputException;
import clocksaudit.text.Text;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The rules of a user's class. Whatever it does wrong is bad input, which names the board and the
 * move.
 */
final class ClassRules implements MoveRules {
  private static final int IS_SOLVED = -1;
  private static final int CALLS_PER_TICK = 64;

  private final CustomPuzzle puzzle;
  private final Runnable tick;
  private final List<int[]> starts;
  private final int cells;
  private final int moveCount;
  private final int columns;
  private NumberCodes codes = new NumberCodes();

  /** The latest call, for the thread that watches the time. */
  private int @Nullable [] latestBoard;

  private int latestMove;
  private int calls;

  /** It calls the second argument every few calls of the class, which may be slow. */
  ClassRules(CustomPuzzle puzzle, Runnable tick) {
    this.tick = tick;
    this.puzzle = puzzle;
    starts = call("starts()", puzzle::starts);
    if (starts.isEmpty() || starts.stream().anyMatch(Objects::isNull)) {
      throw bad("starts() must return at least one board, and no null");
    }
    cells = starts.get(0).length;
    if (cells < 1 || cells > PuzzleFile.MAX_CELLS) {
      throw bad(
          "a board must have 1 to %s cells, and the first start has %s"
              .formatted(PuzzleFile.MAX_CELLS, cells));
    }
    moveCount = call("moveCount()", puzzle::moveCount);
    if (moveCount < 1 || moveCount > PuzzleFile.MAX_MOVES) {
      throw bad(
          "moveCount() must be from 1 to %s, and is %s".formatted(PuzzleFile.MAX_MOVES, moveCount));
    }
    columns = call("columns()", puzzle::columns);
    if (columns < 1 || cells % columns != 0) {
      throw bad(
          "columns() is %s, which does not divide the %s"
              .formatted(columns, Text.count(cells, "cell")));
    }
  }

  private static <T> T call(String method, Supplier<@Nullable T> code) {
    T result;
    try {
      result = code.get();
    } catch (Throwable thrown) {
      throw threw(method, thrown);
    }
    if (result == null) {
      throw bad(method + " returned null");
    }
    return result;
  }

  int columns() {
    return columns;
  }

  @Override
  public int cells() {
    return cells;
  }

  @Override
  public int moveCount() {
    return moveCount;
  }

  @Override
  public int codeLimit() {
    return NumberCodes.MAX_NUMBERS;
  }

  @Override
  public List<Integer> numbers() {
    return codes.numbers();
  }

  @Override
  public boolean isThreadSafe() {
    return false;
  }

  @Override
  public void forEachStart(Consumer<int[]> action) {
    int[] board = new int[cells];
    for (int[] start : starts) {
      if (!encode(start, board)) {
        throw unfit("starts()", start);
      }
      action.accept(board);
    }
  }

  @Override
  public boolean move(int[] board, int move, int[] result) {
    int[] before = argument(board, move);
    int[] after;
    try {
      after = puzzle.move(before, move + 1);
    } catch (Throwable thrown) {
      throw threw(latestCall(), thrown);
    }
    if (after != null && !encode(after, result)) {
      throw unfit(latestCall(), after);
    }
    return after != null;
  }

  @Override
  public boolean isSolved(int[] board) {
    int[] numbers = argument(board, IS_SOLVED);
    try {
      return puzzle.isSolved(numbers);
    } catch (Throwable thrown) {
      throw threw(latestCall(), thrown);
    }
  }

  /** The class may change or keep its argument, so each call has a new one. */
  private int[] argument(int[] board, int move) {
    if (++calls % CALLS_PER_TICK == 0) {
      tick.run();
    }
    latestBoard = board;
    latestMove = move;
    int[] numbers = new int[cells];
    for (int cell = 0; cell < cells; cell++) {
      numbers[cell] = codes.numberOf(board[cell]);
    }
    return numbers;
  }

  /** False if the board has another length, or one number too many. */
  private boolean encode(int[] numbers, int[] board) {
    boolean fits = numbers.length == cells;
    for (int cell = 0; cell < cells && fits; cell++) {
      board[cell] = codes.codeOf(numbers[cell]);
      fits = board[cell] != NumberCodes.FULL;
    }
    return fits;
  }

  @Override
  public int[] sortCodes() {
    List<Integer> asMet = codes.numbers();
    codes = new NumberCodes();
    asMet.stream().sorted().forEach(codes::codeOf);
    return asMet.stream().mapToInt(codes::codeOf).toArray();
  }

  /** Words such as "move 2 on the board 0 1 1". */
  String latestCall() {
    if (latestBoard == null) {
      return "starts()";
    }
    return "%s on the board %s"
        .formatted(
            latestMove == IS_SOLVED ? "isSolved" : "move " + (latestMove + 1), show(latestBoard));
  }

  @Override
  public RuntimeException unrepeatable(String message) {
    return new BadInputException(
        message + ". A puzzle class must always give the same result for the same board.");
  }

  private BadInputException unfit(String call, int[] board) {
    return bad(
        board.length != cells
            ? "%s returned a board of %s, and the first start has %s"
                .formatted(call, Text.count(board.length, "cell"), cells)
            : "%s returned %s, so the boards hold more than the limit of %s different numbers. Check that the puzzle does not grow for ever"
                .formatted(call, Arrays.toString(board), NumberCodes.MAX_NUMBERS));
  }

  /** A full heap is for the explorer to report, since its tables are the likely cause. */
  private static BadInputException threw(String call, Throwable thrown) {
    if (thrown instanceof OutOfMemoryError full) {
      throw full;
    }
    return new BadInputException(
        "In the puzzle class, %s threw %s.".formatted(call, GuardedSolver.describe(thrown)),
        thrown);
  }

  private static BadInputException bad(String fault) {
    return new BadInputException("In the puzzle class, " + fault + ".");
  }
}
