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

  /** For each index in a block, the order of the last pieces, as {@link RankAfterMove} takes it. */
  private final int[] orders;

  /**
   * For a piece's cell in a block's first board, and each index: its cell in that index's board.
   */
  private final byte[][] cellsByIndex;

  /** By move and cell of the blank. */
  private final RankAfterMove[][] ranks;

  private Neighbours(Problem problem, boolean undone) {
    PiecePuzzle puzzle = (PiecePuzzle) problem.puzzle();
    // If the task is to get from the solved board to the one in the input, then a board is one move
    // further than a board that leads to it, so the two directions change places.
    boolean fromSolved = problem.rules().goal() == Rules.Goal.INPUT;
    PieceMoves moves = new PieceMoves(puzzle, undone != fromSolved);
    blocks = new PieceBlocks(puzzle);
    blank = moves.blank();

    int[][] boards = blocks.boardsOfFirstBlock();
    orders = new int[boards.length];
    cellsByIndex = new byte[puzzle.cells()][boards.length];
    for (int index = 0; index < boards.length; index++) {
      orders[index] = RankAfterMove.order(boards[index], blocks.firstCells());
      for (int cell = 0; cell < puzzle.cells(); cell++) {
        cellsByIndex[boards[index][cell]][index] = (byte) cell;
      }
    }

    // A permutation may serve many cells of the blank, and needs its tables only once.
    Map<String, RankAfterMove> distinct = new HashMap<>();
    ranks = new RankAfterMove[puzzle.moveCount()][puzzle.cells()];
    for (int move = 0; move < ranks.length; move++) {
      for (int cell = 0; cell < puzzle.cells(); cell++) {
        int[] targets = moves.targets(move, cell);
        ranks[move][cell] =
            distinct.computeIfAbsent(
                Arrays.toString(targets),
                key -> new RankAfterMove(targets, blocks.firstCells(), boards));
      }
    }
  }

  /** The states that a solution may go to next. */
  public static Neighbours successors(Problem problem) {
    return new Neighbours(problem, false);
  }

  /** The states that a solution may have come from. */
  public static Neighbours predecessors(Problem problem) {
    return new Neighbours(problem, true);
  }

  /**
   * For each move, gives the action the neighbour of each state with one of these indices in the
   * block. Where the move cannot be made, that is the state itself. The array is reused.
   */
  public void forEachMove(int block, int[] indices, Consumer<int[]> action) {
    int[] firstBoard = blocks.firstBoard(block);
    byte[] blankCells = cellsByIndex[Arrays.stream(firstBoard).boxed().toList().indexOf(blank)];
    // The blank either stays in one of the first cells, or visits all the last ones.
    int fromCell = Math.min(blankCells[0], blocks.firstCells());
    int toCell = fromCell < blocks.firstCells() ? fromCell + 1 : firstBoard.length;
    Map<RankAfterMove, int[]> distinct = new HashMap<>();
    int[][] tables = new int[firstBoard.length][];
    int[] neighbours = new int[indices.length];
    for (RankAfterMove[] move : ranks) {
      for (int cell = fromCell; cell < toCell; cell++) {
        tables[cell] = distinct.computeIfAbsent(move[cell], rank -> rank.tables(firstBoard));
      }
      fill(neighbours, indices, blankCells, move, tables);
      action.accept(neighbours);
    }
  }

  private void fill(
      int[] neighbours, int[] indices, byte[] blankCells, RankAfterMove[] move, int[][] tables) {
    for (int i = 0; i < indices.length; i++) {
      int index = indices[i];
      int cell = blankCells[index];
      neighbours[i] = move[cell].rank(tables[cell], index, orders[index]);
    }
  }
}
