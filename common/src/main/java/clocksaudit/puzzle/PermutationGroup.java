package clocksaudit.puzzle;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.IntStream;

/**
 * The boards that some permutations can reach, by the Schreier-Sims algorithm. Each such board is a
 * unique product of one permutation from each level of a stabiliser chain, where those of level i
 * leave the cells before i alone.
 */
final class PermutationGroup implements SolvableBoards {
  private final int cells;

  /** For each level, its factors by the piece that each has in the level's cell. */
  private final List<NavigableMap<Integer, int[]>> factors = new ArrayList<>();

  private final List<List<int[]>> generators = new ArrayList<>();

  PermutationGroup(int cells, List<List<Integer>> moves) {
    this.cells = cells;
    for (int level = 0; level < cells; level++) {
      factors.add(new TreeMap<>(Map.of(level, IntStream.range(0, cells).toArray())));
      generators.add(new ArrayList<>());
    }
    moves.forEach(move -> addGenerator(0, move.stream().mapToInt(Integer::intValue).toArray()));
  }

  private void addGenerator(int level, int[] generator) {
    if (indexOf(generator) < 0) {
      generators.get(level).add(generator);
      List.copyOf(factors.get(level).values())
          .forEach(factor -> addProduct(level, product(generator, factor)));
    }
  }

  private void addProduct(int level, int[] board) {
    int[] known = factors.get(level).putIfAbsent(board[level], board);
    if (known == null) {
      generators.get(level).forEach(generator -> addProduct(level, product(generator, board)));
    } else {
      addGenerator(level + 1, quotient(known, board));
    }
  }

  @Override
  public long count() {
    return factors.stream().mapToLong(Map::size).reduce(1, Math::multiplyExact);
  }

  @Override
  public int[] board(long index) {
    int[] board = IntStream.range(0, cells).toArray();
    long rest = index;
    for (NavigableMap<Integer, int[]> level : factors) {
      board = product(board, List.copyOf(level.values()).get((int) (rest % level.size())));
      rest /= level.size();
    }
    return board;
  }

  @Override
  public long indexOf(int[] steps) {
    int[] rest = steps;
    long index = 0;
    long weight = 1;
    for (int level = 0; level < cells; level++) {
      int[] factor = factors.get(level).get(rest[level]);
      if (factor == null) {
        return -1;
      }
      index += weight * factors.get(level).headMap(rest[level]).size();
      weight *= factors.get(level).size();
      rest = quotient(factor, rest);
    }
    return index;
  }

  private int[] product(int[] first, int[] second) {
    int[] product = new int[cells];
    Arrays.setAll(product, cell -> first[second[cell]]);
    return product;
  }

  /** The second factor of a product, given the first. */
  private int[] quotient(int[] first, int[] product) {
    int[] inverse = new int[cells];
    for (int cell = 0; cell < cells; cell++) {
      inverse[first[cell]] = cell;
    }
    return product(inverse, product);
  }
}
