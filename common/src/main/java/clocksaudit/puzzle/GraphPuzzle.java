package clocksaudit.puzzle;

import static java.util.Objects.requireNonNull;

import clocksaudit.puzzle.graph.Explorer;
import clocksaudit.puzzle.graph.Graph;
import clocksaudit.puzzle.graph.MoveRules;
import clocksaudit.text.Text;
import java.io.Serializable;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * A puzzle whose states are found by exploring it: one with repeated or many pieces, dials that
 * turn in several ways, or a user's class. One from a file is explored when its states are first
 * needed.
 */
public final class GraphPuzzle implements Puzzle {
  private final String name;
  private final Appearance appearance;
  private final String text;
  private final List<String> moveLines;
  private final int moveCount;
  private final PiecePuzzle.@Nullable Slides slides;

  /** For each of the graph's codes, its steps. A dial's faces need not be in ascending order. */
  private final int[] stepsOfCode;

  private final @Nullable FileRules rules;
  private volatile @Nullable Graph graph;

  /** The rules of a puzzle file, which can travel to an executor that has yet to explore them. */
  interface FileRules extends MoveRules, Serializable {
    String text();

    Appearance appearance();

    /** The moves, for people. */
    List<String> moveLines();

    default PiecePuzzle.@Nullable Slides slides() {
      return null;
    }

    @Override
    default int cells() {
      return appearance().solved().size();
    }

    @Override
    default int codeLimit() {
      return appearance().faces().size();
    }

    @Override
    default List<Integer> numbers() {
      return appearance().faces().stream().sorted().toList();
    }
  }

  GraphPuzzle(String name, FileRules rules) {
    this.name = name;
    this.rules = rules;
    appearance = rules.appearance();
    text = rules.text();
    moveLines = rules.moveLines();
    moveCount = rules.moveCount();
    slides = rules.slides();
    stepsOfCode = rules.numbers().stream().mapToInt(appearance.faces()::indexOf).toArray();
  }

  /** The puzzle of a class, which is known by the hash of its tables. */
  public GraphPuzzle(String name, int rows, int columns, Graph graph) {
    this.name = name;
    this.graph = graph;
    rules = null;
    appearance = Appearance.ofGrid(rows, columns, graph.numbers());
    text = StoredPuzzle.ofClass(name, appearance, graph.sha256());
    moveCount = graph.moveCount();
    moveLines = List.of("Moves   " + moveCount);
    slides = null;
    stepsOfCode = IntStream.range(0, graph.numbers().size()).toArray();
  }

  public Graph graph() {
    if (graph == null) {
      explore(() -> {});
    }
    return requireNonNull(graph);
  }

  @Override
  public synchronized void explore(Runnable tick) {
    if (graph == null) {
      graph = Explorer.explore(requireNonNull(rules), tick);
    }
  }

  @Override
  public boolean isGraph() {
    return true;
  }

  @Override
  public long tableBytes() {
    return graph().bytes();
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public int rows() {
    return appearance.rows();
  }

  @Override
  public int columns() {
    return appearance.columns();
  }

  @Override
  public List<Integer> faces() {
    return appearance.faces();
  }

  @Override
  public int moveCount() {
    return moveCount;
  }

  @Override
  public Optional<PiecePuzzle.Slides> slides() {
    return Optional.ofNullable(slides);
  }

  @Override
  public long states() {
    return graph().states();
  }

  @Override
  public long solvedStates() {
    return graph().statesWithin(0);
  }

  @Override
  public void steps(long state, int[] steps) {
    graph().unpack((int) state, steps);
    for (int cell = 0, cells = cells(); cell < cells; cell++) {
      steps[cell] = stepsOfCode[steps[cell]];
    }
  }

  @Override
  public long state(int[] steps) {
    List<Integer> numbers = graph().numbers();
    return graph()
        .find(IntStream.of(steps).map(each -> numbers.indexOf(faces().get(each))).toArray());
  }

  @Override
  public boolean isBoard(int[] steps) {
    return state(steps) >= 0;
  }

  @Override
  public String whyNotAState() {
    return "this board is not one of the puzzle's states, since it cannot be reached from the starting boards";
  }

  @Override
  public int maxDistance() {
    return Graph.MAX_DISTANCE;
  }

  /** The first unsolvable state, if there is one. */
  @Override
  public LongStream simpleStates() {
    return LongStream.range(graph().statesWithin(Graph.MAX_DISTANCE), states()).limit(1);
  }

  @Override
  public String cellName(int cell) {
    return Integer.toString(cell + 1);
  }

  @Override
  public String describe(int cell, List<Integer> steps, List<String> symbols) {
    return PuzzleDescription.ofCell(
        Text.list(steps.stream().map(symbols::get).toList(), "or"), cell, columns());
  }

  @Override
  public String text() {
    return text;
  }

  @Override
  public Appearance appearance() {
    return appearance;
  }

  @Override
  public List<String> description() {
    return PuzzleDescription.of(this, graph().statesWithin(Graph.MAX_DISTANCE), moveLines);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof GraphPuzzle puzzle && text.equals(puzzle.text);
  }

  @Override
  public int hashCode() {
    return text.hashCode();
  }
}
