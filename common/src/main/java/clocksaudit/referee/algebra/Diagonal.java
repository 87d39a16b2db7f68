package clocksaudit.referee.algebra;

import java.io.Serializable;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A matrix A, modulo the number of faces, brought to the diagonal form U·A·V = D by steps that can
 * be undone. In the coordinates U·s, each equation of A·x = s has one unknown.
 */
@SuppressWarnings("ArrayRecordComponent") // It is never compared.
record Diagonal(int modulus, int[][] d, int[][] u, int[][] uInverse, int[][] v, int[][] vInverse)
    implements Serializable {

  /** A row for each dial and a column for each move, with 1 where the move turns the dial. */
  static int[][] matrix(int dials, List<List<Integer>> moves) {
    int[][] matrix = new int[dials][moves.size()];
    for (int move = 0; move < moves.size(); move++) {
      for (int dial : moves.get(move)) {
        matrix[dial][move] = 1;
      }
    }
    return matrix;
  }

  static Diagonal of(int[][] a, int modulus) {
    int rows = a.length;
    int columns = a[0].length;
    Diagonal form =
        new Diagonal(
            modulus,
            Stream.of(a).map(int[]::clone).toArray(int[][]::new),
            identity(rows),
            identity(rows),
            identity(columns),
            identity(columns));
    for (int at = 0; at < Math.min(rows, columns); at++) {
      // This is Euclid's algorithm: each round leaves a smaller pivot, or nothing beside it.
      boolean alone = false;
      while (!alone && form.pivotOnLeast(at)) {
        alone = form.reduce(at);
      }
    }
    return form;
  }

  private static int[][] identity(int size) {
    int[][] identity = new int[size][size];
    IntStream.range(0, size).forEach(i -> identity[i][i] = 1);
    return identity;
  }

  /** Moves the least entry that is left, other than zero, to the diagonal, if there is one. */
  private boolean pivotOnLeast(int at) {
    int least = modulus;
    int leastRow = at;
    int leastColumn = at;
    for (int row = at; row < d.length; row++) {
      for (int column = at; column < v.length; column++) {
        if (d[row][column] != 0 && d[row][column] < least) {
          least = d[row][column];
          leastRow = row;
          leastColumn = column;
        }
      }
    }
    swapRows(d, at, leastRow);
    swapRows(u, at, leastRow);
    swapColumns(uInverse, at, leastRow);
    swapColumns(d, at, leastColumn);
    swapColumns(v, at, leastColumn);
    swapRows(vInverse, at, leastColumn);
    return least < modulus;
  }

  /** Leaves remainders in the pivot's column and row, and tells whether they are all zero. */
  private boolean reduce(int at) {
    boolean alone = true;
    for (int row = at + 1; row < d.length; row++) {
      int times = d[row][at] / d[at][at];
      addRow(d, row, at, -times);
      addRow(u, row, at, -times);
      addColumn(uInverse, at, row, times);
      alone &= d[row][at] == 0;
    }
    for (int column = at + 1; column < v.length; column++) {
      int times = d[at][column] / d[at][at];
      addColumn(d, column, at, -times);
      addColumn(v, column, at, -times);
      addRow(vInverse, at, column, times);
      alone &= d[at][column] == 0;
    }
    return alone;
  }

  private static void swapRows(int[][] matrix, int a, int b) {
    Collections.swap(Arrays.asList(matrix), a, b);
  }

  private static void swapColumns(int[][] matrix, int a, int b) {
    for (int[] row : matrix) {
      int held = row[a];
      row[a] = row[b];
      row[b] = held;
    }
  }

  private void addRow(int[][] matrix, int to, int from, int times) {
    Arrays.setAll(matrix[to], i -> Math.floorMod(matrix[to][i] + times * matrix[from][i], modulus));
  }

  private void addColumn(int[][] matrix, int to, int from, int times) {
    for (int[] row : matrix) {
      row[to] = Math.floorMod(row[to] + times * row[from], modulus);
    }
  }

  /** Zero past the end of the diagonal. */
  int entry(int index) {
    return index < Math.min(u.length, v.length) ? d[index][index] : 0;
  }

  /** An equation has a solution just when its coordinate is a multiple of this. */
  int divisor(int index) {
    return BigInteger.valueOf(entry(index)).gcd(BigInteger.valueOf(modulus)).intValue();
  }

  /** How many right-hand sides have a solution. */
  long solvable() {
    return IntStream.range(0, u.length)
        .mapToLong(index -> modulus / divisor(index))
        .reduce(1, Math::multiplyExact);
  }

  /**
   * The counts of moves that have this value as one coordinate and zero as all others, or null if
   * none do.
   */
  int @Nullable [] countsFor(int index, int coordinate) {
    for (int times = 0; times < modulus; times++) {
      if (entry(index) * times % modulus == coordinate) {
        return columnOfV(index, times);
      }
    }
    return null;
  }

  private int[] columnOfV(int index, int times) {
    return Stream.of(v).mapToInt(row -> times == 0 ? 0 : row[index] * times % modulus).toArray();
  }

  /** All counts of moves that change nothing. */
  List<int[]> kernel() {
    List<int[]> kernel = new ArrayList<>(List.of(new int[v.length]));
    for (int index = 0; index < v.length; index++) {
      int before = kernel.size();
      for (int times = modulus / divisor(index);
          times < modulus;
          times += modulus / divisor(index)) {
        int[] more = columnOfV(index, times);
        for (int i = 0; i < before; i++) {
          int[] counts = kernel.get(i);
          kernel.add(
              IntStream.range(0, v.length)
                  .map(move -> (counts[move] + more[move]) % modulus)
                  .toArray());
        }
      }
    }
    return kernel;
  }

  /** The coordinates of the board with this many steps on just the dials that meet the test. */
  int[] coordinates(IntPredicate dials, int steps) {
    return times(
        u, IntStream.range(0, u.length).map(dial -> dials.test(dial) ? steps : 0).toArray());
  }

  int[][] times(int[][] left, int[][] right) {
    int[][] columns =
        IntStream.range(0, right[0].length)
            .mapToObj(column -> Stream.of(right).mapToInt(row -> row[column]).toArray())
            .toArray(int[][]::new);
    return Stream.of(left).map(row -> times(columns, row)).toArray(int[][]::new);
  }

  int[] times(int[][] matrix, int[] vector) {
    int[] product = new int[matrix.length];
    for (int row = 0; row < product.length; row++) {
      int sum = 0;
      for (int i = 0; i < vector.length; i++) {
        sum += matrix[row][i] * vector[i];
      }
      product[row] = Math.floorMod(sum, modulus);
    }
    return product;
  }
}
