package clocksaudit.referee.algebra;

import clocksaudit.problem.Problem;
import clocksaudit.referee.Distances;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.function.IntPredicate;
import java.util.function.LongToIntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Distances without a table. Moves commute, so solving a state is solving A·x = goal − state modulo
 * the number of faces. In {@link Diagonal} form that is a test and a division for each coordinate.
 * The other solutions differ from that one by the kernel, and the distance is the least sum among
 * them.
 *
 * <p>Only the matrices travel. Multiplying them back, and by their inverses, is the whole
 * certificate. It does not cover the code that reads distances from them, which tests compare with
 * a BFS.
 */
public final class Algebra implements Distances {
  /** The most solutions that a state may have for each goal, since each is tried. */
  public static final int MAX_KERNEL = 1 << 16;

  private final Diagonal form;
  private final int goals;
  private transient volatile @Nullable LongToIntFunction lookup;

  Algebra(Diagonal form, int goals) {
    this.form = form;
    this.goals = goals;
  }

  public static Algebra of(Problem problem) {
    return new Algebra(
        Diagonal.of(matrix(problem), problem.dialPuzzle().faceCount()), problem.goals().length);
  }

  /** A repeated move shortens nothing, and would only multiply the kernel. */
  private static int[][] matrix(Problem problem) {
    return Diagonal.matrix(
        problem.dialPuzzle().cells(), problem.dialPuzzle().moves().stream().distinct().toList());
  }

  Diagonal form() {
    return form;
  }

  /** How many ways there are to make moves that change nothing. */
  public BigInteger kernelSize() {
    return IntStream.range(0, form.v().length)
        .mapToObj(i -> BigInteger.valueOf(form.divisor(i)))
        .reduce(BigInteger.ONE, BigInteger::multiply);
  }

  @Override
  public int of(long state) {
    return lookup().applyAsInt(state);
  }

  @Override
  public LongToIntFunction lookup() {
    LongToIntFunction made = lookup;
    if (made == null) {
      made = form.modulus() == 2 ? new BitSolutions(form, goals) : new LaneSolutions(form, goals);
      lookup = made;
    }
    return made;
  }

  /**
   * The goals are the multiples of one board, and goals that no moves connect have disjoint sets of
   * solvable states, all of one size.
   */
  @Override
  public long solvableStates() {
    int[] coordinates = form.coordinates(dial -> true, 1);
    long otherSets =
        IntStream.range(1, goals)
            .takeWhile(
                goal ->
                    IntStream.range(0, coordinates.length)
                        .anyMatch(i -> goal * coordinates[i] % form.divisor(i) != 0))
            .count();
    return form.solvable() * (1 + otherSets);
  }

  @Override
  public int parts() {
    return 1;
  }

  @Override
  public void certify(Problem problem, int fromPart, int toPart) {
    int[][] product = form.times(form.times(form.u(), matrix(problem)), form.v());
    require(
        form.modulus() == problem.dialPuzzle().faceCount() && goals == problem.goals().length,
        "it is not for this problem");
    require(Arrays.deepEquals(product, form.d()), "U·A·V is not D");
    require(isDiagonal(form.d(), value -> true), "D is not diagonal");
    require(
        isDiagonal(form.times(form.u(), form.uInverse()), value -> value == 1), "U has no inverse");
    require(
        isDiagonal(form.times(form.v(), form.vInverse()), value -> value == 1), "V has no inverse");
  }

  private static boolean isDiagonal(int[][] matrix, IntPredicate onIt) {
    return IntStream.range(0, matrix.length)
        .allMatch(
            row ->
                IntStream.range(0, matrix[row].length)
                    .allMatch(
                        column ->
                            row == column
                                ? onIt.test(matrix[row][column])
                                : matrix[row][column] == 0));
  }

  private static void require(boolean holds, String otherwise) {
    if (!holds) {
      throw Distances.refuted("The algebra failed its check: " + otherwise);
    }
  }
}
