package clocksaudit.puzzle;

import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Pieces that repeat, or are too many to rank. The states are those that the solved board can
 * reach.
 */
final class PieceRules implements GraphPuzzle.FileRules {
  private final String name;
  private final Appearance appearance;
  private final PiecePuzzle.Moves moves;
  private final int[] solved;

  /** For each permutation and cell, the cell whose piece moves into it. */
  private final int[][] sources;

  private final int blank;

  PieceRules(String name, Appearance appearance, PiecePuzzle.Moves moves) {
    this.name = name;
    this.appearance = appearance;
    this.moves = moves;
    List<Integer> numbers = numbers();
    solved = appearance.solved().stream().mapToInt(numbers::indexOf).toArray();
    blank = appearance.blank() == null ? -1 : numbers.indexOf(appearance.blank());
    sources =
        moves instanceof PiecePuzzle.Permutations permutations
            ? permutations.sources().stream()
                .map(cells -> cells.stream().mapToInt(Integer::intValue).toArray())
                .toArray(int[][]::new)
            : new int[0][];
  }

  @Override
  public int moveCount() {
    return moves instanceof PiecePuzzle.Slides slides ? slides.directions().size() : sources.length;
  }

  @Override
  public void forEachStart(Consumer<int[]> action) {
    action.accept(solved);
  }

  @Override
  public boolean move(int[] board, int move, int[] result) {
    if (moves instanceof PiecePuzzle.Slides slides) {
      return slide(board, slides.directions().get(move), result);
    }
    int[] from = sources[move];
    for (int cell = 0; cell < from.length; cell++) {
      result[cell] = board[from[cell]];
    }
    return true;
  }

  private boolean slide(int[] board, PiecePuzzle.Direction way, int[] result) {
    int cell = 0;
    while (board[cell] != blank) {
      cell++;
    }
    int row = cell / appearance.columns() + way.down;
    int column = cell % appearance.columns() + way.right;
    if (row < 0 || row >= appearance.rows() || column < 0 || column >= appearance.columns()) {
      return false;
    }
    int neighbour = row * appearance.columns() + column;
    System.arraycopy(board, 0, result, 0, board.length);
    result[cell] = board[neighbour];
    result[neighbour] = blank;
    return true;
  }

  @Override
  public boolean isSolved(int[] board) {
    return Arrays.equals(board, solved);
  }

  @Override
  public PiecePuzzle.@Nullable Slides slides() {
    return moves instanceof PiecePuzzle.Slides slides ? slides : null;
  }

  @Override
  public String text() {
    return PieceFile.write(name, appearance, moves);
  }

  @Override
  public Appearance appearance() {
    return appearance;
  }

  @Override
  public List<String> moveLines() {
    return PuzzleDescription.ofMoves(moves, appearance.faces());
  }
}
