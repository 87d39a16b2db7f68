package clocksaudit.referee;

import clocksaudit.problem.Problem;
import clocksaudit.problem.Rules;
import clocksaudit.puzzle.PiecePuzzle;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;

/**
 * The states that are one move from each state of a puzzle of pieces. They are found for many
 * states of a {@link PieceBlocks block} at once, for two reasons. Those states share the tables of
 * {@link RankAfterMove}. And a caller can then look up all the neighbours in one loop, whose cache
 * misses overlap.
 */
public final class Neighbours {
  private final PieceBlocks blocks;
  private final int blank;

  /** For each index in a block, its suffix, as {@link RankAfterMove} takes it. */
  private final int[] packedSuffixes;

  /**
   * At [c][i] is the cell, on board i of a block, of the piece that is in cell c on the block's
   * first board. That is the same in every block.
   */
  private final byte[][] cellOfPiece;

  /** By move and cell of the blank. */
  private final RankAfterMove[][] rankers;

  private Neighbours(Problem problem, boolean areSuccessors) {
    PiecePuzzle puzzle = (PiecePuzzle) problem.puzzle();
    // Predecessors undo the moves. A goal of INPUT reverses both directions.
    boolean measuresFromSolved = problem.rules().goal() == Rules.Goal.INPUT;
    PieceMoves moves = new PieceMoves(puzzle, /* undone= */ areSuccessors == measuresFromSolved);
    blocks = new PieceBlocks(puzzle);
    blank = moves.blank();

    int[][] boards = blocks.boardsOfFirstBlock();
    packedSuffixes = new int[boards.length];
    cellOfPiece = new byte[puzzle.cells()][boards.length];
    for (int index = 0; index < boards.length; index++) {
      packedSuffixes[index] = RankAfterMove.packSuffix(boards[index], blocks.prefixLength());
      for (int cell = 0; cell < puzzle.cells(); cell++) {
        cellOfPiece[boards[index][cell]][index] = (byte) cell;
      }
    }

    // A permutation may serve many cells of the blank, and needs its tables only once.
    Map<String, RankAfterMove> rankerByPermutation = new HashMap<>();
    rankers = new RankAfterMove[puzzle.moveCount()][puzzle.cells()];
    for (int move = 0; move < rankers.length; move++) {
      for (int cell = 0; cell < puzzle.cells(); cell++) {
        int[] targets = moves.targets(move, cell);
        rankers[move][cell] =
            rankerByPermutation.computeIfAbsent(
                Arrays.toString(targets),
                key -> new RankAfterMove(targets, blocks.prefixLength(), boards));
      }
    }
  }

  /**
   * A state's distance is one more than the least distance of its successors. They are the states
   * after each move or, if the task is to get from the solved board to the one in the input, the
   * states before each move.
   */
  public static Neighbours successors(Problem problem) {
    return new Neighbours(problem, true);
  }

  /** The reverse: p is a predecessor of s if s is a successor of p. */
  public static Neighbours predecessors(Problem problem) {
    return new Neighbours(problem, false);
  }

  /**
   * Calls the action once for each move, with an array whose entry i is the neighbour of the state
   * at {@code indices[i]} in the block. Where the move cannot be made, that is the state itself.
   * The array is reused.
   */
  public void forEachMove(int block, int[] indices, Consumer<int[]> action) {
    int[] firstBoard = blocks.firstBoard(block);
    byte[] blankCells = cellOfPiece[Arrays.stream(firstBoard).boxed().toList().indexOf(blank)];
    // A blank in the prefix has one cell throughout the block. Otherwise it can be in any cell of
    // the suffix.
    int fromCell = Math.min(blankCells[0], blocks.prefixLength());
    int toCell = fromCell < blocks.prefixLength() ? fromCell + 1 : firstBoard.length;
    Map<RankAfterMove, int[]> tablesByRanker = new HashMap<>();
    int[][] tables = new int[firstBoard.length][];
    int[] neighbours = new int[indices.length];
    for (RankAfterMove[] byBlankCell : rankers) {
      for (int cell = fromCell; cell < toCell; cell++) {
        tables[cell] =
            tablesByRanker.computeIfAbsent(byBlankCell[cell], ranker -> ranker.tables(firstBoard));
      }
      fill(neighbours, indices, blankCells, byBlankCell, tables);
      action.accept(neighbours);
    }
  }

  private void fill(
      int[] neighbours,
      int[] indices,
      byte[] blankCells,
      RankAfterMove[] byBlankCell,
      int[][] tables) {
    for (int i = 0; i < indices.length; i++) {
      int index = indices[i];
      int cell = blankCells[index];
      neighbours[i] = byBlankCell[cell].rank(tables[cell], index, packedSuffixes[index]);
    }
  }
}
