package clocksaudit.solver;

import clocksaudit.puzzle.PiecePuzzle;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * Lower bounds for a puzzle of pieces. Each table has the distances of a smaller puzzle in which
 * only some pieces matter. With up to nine pieces, one table has them all. A board is a word with
 * four bits for each piece, which hold its cell.
 */
final class PatternDatabases {
  static final int BITS = 4;
  static final long NO_BOARD = -1;
  private static final int MAX_ENTRIES = 700_000;

  final PiecePuzzle puzzle;
  private final int cells;

  /** The blank, or any piece if there is none. */
  private final int pivot;

  /**
   * For each move and cell of the pivot: where each cell's piece goes, or no cells for a slide off
   * the board.
   */
  private final int[][][] forward;

  private final int[][][] backward;
  private final List<int[]> patterns = new ArrayList<>();
  private final List<byte[]> tables = new ArrayList<>();

  PatternDatabases(PiecePuzzle puzzle) {
    this.puzzle = puzzle;
    cells = puzzle.cells();
    pivot = puzzle.blankOrFirst();
    forward = new int[puzzle.moveCount()][cells][0];
    backward = new int[puzzle.moveCount()][cells][0];
    for (int move = 0; move < forward.length; move++) {
      for (int cell = 0; cell < cells; cell++) {
        addMove(move, cell);
      }
    }
    int size = 0;
    for (long entries = 1; size < cells && entries * (cells - size) <= MAX_ENTRIES; size++) {
      entries *= cells - size;
    }
    int[] others = IntStream.range(0, cells).filter(piece -> piece != pivot).toArray();
    for (int from = 0; from < others.length; from += size - 1) {
      int start = Math.min(from, others.length - size + 1);
      int[] pattern =
          IntStream.concat(IntStream.of(pivot), Arrays.stream(others, start, start + size - 1))
              .toArray();
      patterns.add(pattern);
      tables.add(search(pattern));
    }
  }

  private void addMove(int move, int pivotCell) {
    int[] to = IntStream.range(0, cells).toArray();
    if (puzzle.moves() instanceof PiecePuzzle.Slides slides) {
      PiecePuzzle.Direction way = slides.directions().get(move);
      int next = pivotCell + way.down * puzzle.columns() + way.right;
      if (next < 0
          || next >= cells
          || (way.down == 0 && next / puzzle.columns() != pivotCell / puzzle.columns())) {
        return;
      }
      to[pivotCell] = next;
      to[next] = pivotCell;
    } else {
      Arrays.setAll(to, ((PiecePuzzle.Permutations) puzzle.moves()).sources().get(move)::indexOf);
    }
    int[] from = new int[cells];
    IntStream.range(0, cells).forEach(cell -> from[to[cell]] = cell);
    forward[move][pivotCell] = to;
    backward[move][to[pivotCell]] = from;
  }

  /** The board after a move, or {@link #NO_BOARD} if the move cannot be made. */
  long after(long board, int move) {
    return moved(board, forward[move]);
  }

  private long moved(long board, int[][] byPivotCell) {
    int[] to = byPivotCell[cellOf(board, pivot)];
    if (to.length == 0) {
      return NO_BOARD;
    }
    long moved = 0;
    for (int piece = 0; piece < cells; piece++) {
      moved |= (long) to[cellOf(board, piece)] << (BITS * piece);
    }
    return moved;
  }

  /** Each entry is one more than its distance, so that 0 can mean unseen. */
  private byte[] search(int[] pattern) {
    byte[] table = new byte[MAX_ENTRIES];
    long[] queue = new long[(int) Math.min(MAX_ENTRIES, puzzle.states())];
    queue[0] = LongStream.range(0, cells).map(piece -> piece << (BITS * piece)).sum();
    table[index(queue[0], pattern)] = 1;
    for (int head = 0, tail = 1; head < tail; head++) {
      byte next = (byte) Math.min(Byte.MAX_VALUE, table[index(queue[head], pattern)] + 1);
      for (int[][] move : backward) {
        long before = moved(queue[head], move);
        if (before != NO_BOARD && table[index(before, pattern)] == 0) {
          table[index(before, pattern)] = next;
          queue[tail++] = before;
        }
      }
    }
    return table;
  }

  private int index(long board, int[] pattern) {
    int index = 0;
    for (int i = 0, taken = 0; i < pattern.length; i++) {
      int cell = cellOf(board, pattern[i]);
      index = index * (cells - i) + cell - Integer.bitCount(taken & ((1 << cell) - 1));
      taken |= 1 << cell;
    }
    return index;
  }

  /** At least this many moves solve a solvable board. */
  int bound(long board) {
    int bound = tables.size() > 1 && puzzle.slides().isPresent() ? manhattanDistance(board) : 0;
    for (int i = 0; i < tables.size(); i++) {
      bound = Math.max(bound, tables.get(i)[index(board, patterns.get(i))] - 1);
    }
    return bound;
  }

  /** A slide brings one piece at most one cell nearer its home. */
  private int manhattanDistance(long board) {
    int columns = puzzle.columns();
    int sum = 0;
    for (int piece = 0; piece < cells; piece++) {
      int cell = piece == pivot ? piece : cellOf(board, piece);
      sum +=
          Math.abs(cell / columns - piece / columns) + Math.abs(cell % columns - piece % columns);
    }
    return sum;
  }

  private static int cellOf(long board, int piece) {
    return (int) (board >>> (BITS * piece)) & ((1 << BITS) - 1);
  }
}
