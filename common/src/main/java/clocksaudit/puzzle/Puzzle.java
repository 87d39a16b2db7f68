package clocksaudit.puzzle;

import java.io.Serializable;
import java.util.List;
import java.util.Optional;
import java.util.stream.LongStream;

/**
 * A board of cells, and the moves that change it. Cells and moves are indexed from 0 in code and
 * numbered from 1 for users. Each state has a number, and state 0 is solved.
 */
public sealed interface Puzzle extends Serializable permits DialPuzzle, PiecePuzzle, GraphPuzzle {
  String name();

  int rows();

  int columns();

  /**
   * What a cell can show: the faces of a dial, or the pieces. The steps of a cell are the index in
   * this list of what it shows.
   */
  List<Integer> faces();

  int moveCount();

  long states();

  /** Writes each cell's steps to the start of the array. */
  void steps(long state, int[] steps);

  /** The state whose cells have these steps, which must be {@link #isBoard a board}. */
  long state(int[] steps);

  boolean isBoard(int[] steps);

  /** Says what is wrong with steps that are not {@link #isBoard a board}. */
  default String whyNotAState() {
    return "this board has the same piece twice. Expected each piece once";
  }

  /** No shortest answer has more moves than this. */
  int maxDistance();

  /** States that look almost solved. If any state is unsolvable, so is one of these. */
  LongStream simpleStates();

  String cellName(int cell);

  /**
   * Words such as "dial B at 3" or "the blank in cell 1", for a cell that has one of these steps.
   */
  String describe(int cell, List<Integer> steps, List<String> symbols);

  /** A puzzle file that reads as this puzzle or, for a class, one that describes it. */
  String text();

  /** How its boards are drawn. */
  Appearance appearance();

  /** Lines for people: its states, its board and its moves. */
  List<String> description();

  /**
   * Whether the order of the moves makes no difference, so that an answer comes down to how often
   * each is made. The solvers and referees for dials rest on that.
   */
  default boolean movesCommute() {
    return false;
  }

  /** Whether every board is a permutation, which every move changes in the same way. */
  default boolean hasInverseBoards() {
    return false;
  }

  /** Whether it is a {@link GraphPuzzle}, which must be explored before its states are known. */
  default boolean isGraph() {
    return false;
  }

  /**
   * Explores it now, if that is still to do. It calls the argument often, which may throw to stop
   * it.
   */
  default void explore(Runnable tick) {}

  /** The size of the tables that every executor needs. */
  default long tableBytes() {
    return 0;
  }

  /** The states below this are solved. */
  default long solvedStates() {
    return 1;
  }

  /** Its moves, if they slide a blank. */
  default Optional<PiecePuzzle.Slides> slides() {
    return Optional.empty();
  }

  /** A reader whose boards show, in each cell, the entry of this array for the cell's steps. */
  default BoardReader reader(int[] shownBySteps) {
    int cells = cells();
    return (state, board) -> {
      steps(state, board);
      for (int cell = 0; cell < cells; cell++) {
        board[cell] = shownBySteps[board[cell]];
      }
    };
  }

  default CellCounter newCellCounter() {
    return CellCounter.ofBoards(this);
  }

  default int cells() {
    return rows() * columns();
  }

  default int faceCount() {
    return faces().size();
  }

  default int[] steps(long state) {
    int[] steps = new int[cells()];
    steps(state, steps);
    return steps;
  }
}
