package clocksaudit.referee;

import clocksaudit.puzzle.PiecePuzzle;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The moves of a puzzle of pieces, as permutations of its cells. A slide is a different permutation
 * for each position of the blank. A puzzle with no blank is treated alike, with piece 0 standing in
 * for it.
 */
final class PieceMoves {
  private final boolean slides;
  private final int blank;

  /** For each move, cell of the blank and cell: where the piece in that cell goes. */
  private final int[][][] targets;

  /** With {@code undone}, each move is replaced by its inverse. */
  PieceMoves(PiecePuzzle puzzle, boolean undone) {
    slides = puzzle.slides().isPresent();
    blank = puzzle.blankOrFirst();
    targets = new int[puzzle.moveCount()][puzzle.cells()][];
    for (int move = 0; move < targets.length; move++) {
      if (puzzle.moves() instanceof PiecePuzzle.Slides moves) {
        PiecePuzzle.Direction way = moves.directions().get(move);
        Arrays.setAll(targets[move], cell -> slide(puzzle, cell, undone ? way.opposite() : way));
      } else {
        // The list says where each piece comes from, so its inverse says where each goes.
        List<Integer> sources = ((PiecePuzzle.Permutations) puzzle.moves()).sources().get(move);
        IntStream cells = IntStream.range(0, puzzle.cells());
        Arrays.fill(targets[move], cells.map(undone ? sources::get : sources::indexOf).toArray());
      }
    }
  }

  private static int[] slide(PiecePuzzle puzzle, int blankCell, PiecePuzzle.Direction way) {
    int[] targets = IntStream.range(0, puzzle.cells()).toArray();
    int row = blankCell / puzzle.columns() + way.down;
    int column = blankCell % puzzle.columns() + way.right;
    if (row >= 0 && row < puzzle.rows() && column >= 0 && column < puzzle.columns()) {
      int neighbour = row * puzzle.columns() + column;
      targets[blankCell] = neighbour;
      targets[neighbour] = blankCell;
    }
    return targets;
  }

  int blank() {
    return blank;
  }

  /** Where the piece in each cell goes. A slide off the board leaves every piece where it is. */
  int[] targets(int move, int blankCell) {
    return targets[move][blankCell];
  }

  boolean allows(int move, int blankCell) {
    return !slides || targets[move][blankCell][blankCell] != blankCell;
  }
}
