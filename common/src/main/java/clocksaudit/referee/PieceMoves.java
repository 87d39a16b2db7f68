package clocksaudit.referee;

import clocksaudit.puzzle.PiecePuzzle;
import java.util.stream.IntStream;

/** The moves of a puzzle of pieces, on a board that is packed as in {@link PieceBoard}. */
sealed interface PieceMoves {
  static PieceMoves of(PiecePuzzle puzzle) {
    return puzzle.moves() instanceof PiecePuzzle.Slides slides
        ? new Slides(puzzle, slides)
        : new Permutations((PiecePuzzle.Permutations) puzzle.moves());
  }

  /** The board after the move. A slide off the board leaves it as it is. */
  long play(long board, int move);

  /** The board from which the move leads to this one, or this one if there is none. */
  long undo(long board, int move);

  boolean allows(long board, int move);

  /** Each move swaps the blank with a neighbour. */
  final class Slides implements PieceMoves {
    private final int blank;

    /** For each move and cell of the blank, the cell that the blank goes to. */
    private final int[][] targets;

    private final int[][] oppositeTargets;

    private Slides(PiecePuzzle puzzle, PiecePuzzle.Slides slides) {
      blank = slides.blank();
      targets = slides.directions().stream().map(way -> targets(puzzle, way)).toArray(int[][]::new);
      oppositeTargets =
          slides.directions().stream()
              .map(way -> targets(puzzle, way.opposite()))
              .toArray(int[][]::new);
    }

    private static int[] targets(PiecePuzzle puzzle, PiecePuzzle.Direction way) {
      int[] targets = new int[puzzle.cells()];
      for (int cell = 0; cell < targets.length; cell++) {
        int row = cell / puzzle.columns() + way.down;
        int column = cell % puzzle.columns() + way.right;
        boolean onBoard =
            row >= 0 && row < puzzle.rows() && column >= 0 && column < puzzle.columns();
        targets[cell] = onBoard ? row * puzzle.columns() + column : cell;
      }
      return targets;
    }

    @Override
    public long play(long board, int move) {
      return slide(board, targets[move]);
    }

    @Override
    public long undo(long board, int move) {
      return slide(board, oppositeTargets[move]);
    }

    @Override
    public boolean allows(long board, int move) {
      int cell = blankCell(board);
      return targets[move][cell] != cell;
    }

    private long slide(long board, int[] targetOfCell) {
      int from = blankCell(board);
      int to = targetOfCell[from];
      long difference = blank ^ PieceBoard.piece(board, to);
      return board
          ^ (difference << (PieceBoard.BITS * from))
          ^ (difference << (PieceBoard.BITS * to));
    }

    /** The lowest cell whose four bits all equal the blank's. */
    private int blankCell(long board) {
      long differing = board ^ (blank * PieceBoard.LOW_BITS);
      long anyDiffers = differing | (differing >>> 1) | (differing >>> 2) | (differing >>> 3);
      return Long.numberOfTrailingZeros(~anyDiffers & PieceBoard.LOW_BITS) / PieceBoard.BITS;
    }
  }

  /** Each move rearranges the cells in a fixed way. */
  final class Permutations implements PieceMoves {
    /** For each move and cell, the cell whose piece moves into it. */
    private final int[][] sources;

    private final int[][] inverseSources;

    private Permutations(PiecePuzzle.Permutations moves) {
      sources =
          moves.sources().stream()
              .map(move -> IntStream.range(0, move.size()).map(move::get).toArray())
              .toArray(int[][]::new);
      inverseSources =
          moves.sources().stream()
              .map(move -> IntStream.range(0, move.size()).map(move::indexOf).toArray())
              .toArray(int[][]::new);
    }

    @Override
    public long play(long board, int move) {
      return permute(board, sources[move]);
    }

    @Override
    public long undo(long board, int move) {
      return permute(board, inverseSources[move]);
    }

    @Override
    public boolean allows(long board, int move) {
      return true;
    }

    private static long permute(long board, int[] sourceOfCell) {
      long moved = 0;
      for (int cell = 0; cell < sourceOfCell.length; cell++) {
        moved |= (long) PieceBoard.piece(board, sourceOfCell[cell]) << (PieceBoard.BITS * cell);
      }
      return moved;
    }
  }
}
