package clocksaudit.puzzle;

import clocksaudit.puzzle.graph.Graph;
import clocksaudit.text.Text;
import java.io.Serializable;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * A board of distinct pieces, and the moves that rearrange them. A state is the board's rank among
 * all arrangements, in dictionary order.
 *
 * @param faces the pieces, as the solved board reads
 * @param net as in its {@link Appearance}
 */
public record PiecePuzzle(
    String name, int rows, int columns, List<Integer> faces, Moves moves, List<List<Integer>> net)
    implements Puzzle {
  /**
   * A table of distances has a byte for each state. The value 255 means unsolvable, and 254 that
   * this limit was passed.
   */
  public static final int MAX_DISTANCE = Graph.MAX_DISTANCE;

  /** How the pieces move. */
  public sealed interface Moves extends Serializable {}

  /**
   * Each move swaps the blank with a neighbour. The blank is given by its place among the different
   * pieces.
   */
  public record Slides(int blank, List<Direction> directions) implements Moves {}

  /** Each move lists, for each cell, the cell whose piece moves into it. */
  public record Permutations(List<List<Integer>> sources) implements Moves {}

  /** The way that the blank goes. */
  public enum Direction {
    DOWN(1, 0),
    LEFT(0, -1),
    RIGHT(0, 1),
    UP(-1, 0);

    public final int down;
    public final int right;

    Direction(int down, int right) {
      this.down = down;
      this.right = right;
    }

    public Direction opposite() {
      return switch (this) {
        case DOWN -> UP;
        case LEFT -> RIGHT;
        case RIGHT -> LEFT;
        case UP -> DOWN;
      };
    }

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  @Override
  public int moveCount() {
    return moves instanceof Slides slides
        ? slides.directions.size()
        : ((Permutations) moves).sources.size();
  }

  @Override
  public Optional<Slides> slides() {
    return moves instanceof Slides slides ? Optional.of(slides) : Optional.empty();
  }

  /** The blank or, in a puzzle that has none, the first piece. */
  public int blankOrFirst() {
    return slides().map(Slides::blank).orElse(0);
  }

  @Override
  public long states() {
    return Arrangements.count(cells());
  }

  @Override
  public void steps(long state, int[] steps) {
    Arrangements.fill(state, cells(), steps);
  }

  @Override
  public long state(int[] steps) {
    return Arrangements.rank(steps);
  }

  @Override
  public boolean isBoard(int[] steps) {
    return IntStream.of(steps).distinct().count() == steps.length;
  }

  @Override
  public int maxDistance() {
    return MAX_DISTANCE;
  }

  /**
   * For each cell: the solved board with the blank or the first piece swapped into it, and that
   * board with its last two cells swapped.
   */
  @Override
  public LongStream simpleStates() {
    int first = blankOrFirst();
    LongStream.Builder states = LongStream.builder();
    for (int cell = 0; cell < cells(); cell++) {
      int[] steps = steps(0);
      steps[first] = cell;
      steps[cell] = first;
      states.add(state(steps)).add(state(steps) ^ 1);
    }
    return states.build();
  }

  @Override
  public String cellName(int cell) {
    return Integer.toString(cell + 1);
  }

  @Override
  public String describe(int cell, List<Integer> steps, List<String> symbols) {
    boolean most = 2 * steps.size() > cells();
    List<String> named =
        IntStream.range(0, cells())
            .filter(piece -> steps.contains(piece) != most)
            .mapToObj(
                piece ->
                    moves instanceof Slides slides && slides.blank == piece
                        ? "the blank"
                        : "piece " + symbols.get(piece))
            .toList();
    return "%s%s in cell %s"
        .formatted(most ? "anything but " : "", Text.list(named, "or"), cellName(cell));
  }

  @Override
  public boolean hasInverseBoards() {
    return moves instanceof Permutations;
  }

  @Override
  public String text() {
    return PieceFile.write(name, appearance(), moves);
  }

  @Override
  public Appearance appearance() {
    return Appearance.ofPieces(rows, columns, faces, moves, net);
  }

  @Override
  public List<String> description() {
    return PuzzleDescription.of(
        this, SolvableBoards.of(this).count(), PuzzleDescription.ofMoves(moves, faces));
  }
}
