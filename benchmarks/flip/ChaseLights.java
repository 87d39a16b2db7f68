import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** Solves Lights Out with five rows, as a class in process or, by its main method, as a stream. */
public final class ChaseLights implements Function<int[], int[]> {
  private static final int ROWS = 5;

  private int columns;

  /** For each pattern that chasing leaves in the last row: the presses that clear just that. */
  private int[][] remedies;

  /** Presses under each light that is on. The high half of the result is what stays on. */
  private long chase(int lights, int firstRow) {
    int mask = (1 << columns) - 1;
    int presses = 0;
    int above = 0;
    int row = firstRow;
    for (int i = 0; i < ROWS; i++) {
      presses |= row << (i * columns);
      int left = ((lights >> (i * columns)) ^ above ^ row ^ (row << 1) ^ (row >> 1)) & mask;
      above = row;
      row = left;
    }
    return ((long) row << 32) | presses;
  }

  private void prepare(int cells) {
    columns = cells / ROWS;
    remedies = new int[1 << columns][];
    for (int left = 0; left < remedies.length; left++) {
      List<Integer> found = new ArrayList<>();
      for (int firstRow = 0; firstRow < remedies.length; firstRow++) {
        long chased = chase(0, firstRow);
        if (chased >> 32 == left) {
          found.add((int) chased);
        }
      }
      remedies[left] = found.stream().mapToInt(Integer::intValue).toArray();
    }
  }

  @Override
  public int[] apply(int[] board) {
    if (remedies == null) {
      prepare(board.length);
    }
    int lights = 0;
    for (int cell = 0; cell < board.length; cell++) {
      lights |= board[cell] << cell;
    }
    long chased = chase(lights, 0);
    int best = -1;
    for (int remedy : remedies[(int) (chased >> 32)]) {
      int presses = (int) chased ^ remedy;
      int saved = Integer.bitCount(best) - Integer.bitCount(presses);
      if (saved > 0 || (saved == 0 && (Integer.lowestOneBit(best ^ presses) & presses) != 0)) {
        best = presses;
      }
    }
    if (best == -1) {
      return null;
    }
    int[] moves = new int[Integer.bitCount(best)];
    for (int i = 0; i < moves.length; i++, best &= best - 1) {
      moves[i] = Integer.numberOfTrailingZeros(best) + 1;
    }
    return moves;
  }

  public static void main(String[] args) throws IOException {
    ChaseLights solver = new ChaseLights();
    BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
    PrintWriter out = new PrintWriter(System.out);
    for (String line = in.readLine(); line != null; line = in.readLine()) {
      int[] board = new int[(line.length() + 1) / 2];
      for (int cell = 0; cell < board.length; cell++) {
        board[cell] = line.charAt(2 * cell) - '0';
      }
      int[] moves = solver.apply(board);
      StringBuilder text = new StringBuilder();
      for (int move : moves == null ? new int[] {-1} : moves) {
        text.append(move).append(' ');
      }
      out.println(text);
    }
    out.flush();
  }
}
