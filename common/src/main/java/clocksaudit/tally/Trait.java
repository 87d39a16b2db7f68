package clocksaudit.tally;

import clocksaudit.puzzle.Puzzle;
import clocksaudit.referee.Distances;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Something that can be said of a state.
 *
 * @param index which cell or move
 */
public record Trait(Sort sort, int index) implements Serializable, Comparable<Trait> {
  public static final Trait LENGTH = new Trait(Sort.LENGTH, 0);

  /** What the trait's value is. */
  public enum Sort {
    /** What a cell shows. */
    CELL,
    /** How often the right answer uses a move. An unsolvable state uses none. */
    MOVE,
    /** The right answer's length, or {@link Distances#UNSOLVABLE}. */
    LENGTH
  }

  public static Trait cell(int cell) {
    return new Trait(Sort.CELL, cell);
  }

  public static Trait move(int move) {
    return new Trait(Sort.MOVE, move);
  }

  /** How many moves have a trait. Where their order matters, their counts say little. */
  static int moves(Puzzle puzzle) {
    return puzzle.movesCommute() ? puzzle.moveCount() : 0;
  }

  public static List<Trait> all(Puzzle puzzle) {
    List<Trait> traits = new ArrayList<>();
    IntStream.range(0, puzzle.cells()).mapToObj(Trait::cell).forEach(traits::add);
    IntStream.range(0, moves(puzzle)).mapToObj(Trait::move).forEach(traits::add);
    traits.add(LENGTH);
    return traits;
  }

  @Override
  public int compareTo(Trait other) {
    return Comparator.comparing(Trait::sort).thenComparingInt(Trait::index).compare(this, other);
  }
}
