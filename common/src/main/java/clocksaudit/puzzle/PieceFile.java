package clocksaudit.puzzle;

import clocksaudit.text.TomlFile;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.tomlj.TomlArray;

/** The keys of a puzzle file that has pieces. */
final class PieceFile {
  private static final int MAX_PIECES = 12;

  private PieceFile() {}

  static PiecePuzzle read(TomlFile toml) {
    if (toml.has("faces")) {
      throw toml.bad("pieces", "give 'pieces' or 'faces', not both");
    }
    toml.allowing("name", "rows", "columns", "pieces", "blank", "moves");
    String name = toml.name("name");
    List<Integer> pieces = PuzzleFile.differentNumbers(toml, "pieces", MAX_PIECES);
    int rows = toml.number("rows", 1, MAX_PIECES);
    int columns = toml.number("columns", 1, MAX_PIECES);
    if (rows * columns != pieces.size()) {
      throw toml.bad(
          "pieces",
          "'pieces' lists %s, and must have one for each of the %s cells"
              .formatted(pieces.size(), rows * columns));
    }
    boolean slides =
        toml.has("blank") || toml.list("moves").stream().anyMatch(String.class::isInstance);
    return new PiecePuzzle(
        name,
        rows,
        columns,
        pieces,
        slides ? slides(toml, pieces, Math.min(rows, columns)) : permutations(toml, pieces.size()));
  }

  static String write(PiecePuzzle puzzle) {
    String pieces = "pieces = " + puzzle.faces() + "\n";
    return puzzle.moves() instanceof PiecePuzzle.Slides slides
        ? pieces
            + "blank = %s\nmoves = %s\n"
                .formatted(
                    puzzle.faces().get(slides.blank()),
                    slides.directions().stream().map(way -> "\"" + way + "\"").toList())
        : pieces
            + "moves = %s\n"
                .formatted(
                    PuzzleFile.fromOne(((PiecePuzzle.Permutations) puzzle.moves()).sources()));
  }

  private static PiecePuzzle.Slides slides(TomlFile toml, List<Integer> pieces, int shorterSide) {
    if (!toml.list("moves").stream().allMatch(String.class::isInstance)) {
      throw toml.bad(
          "moves",
          "'moves' must be the four directions, with a 'blank', or else lists of cells, without one");
    } else if (!toml.has("blank")) {
      throw toml.bad(
          "moves",
          "the key 'blank' is missing. It names the piece that slides in the directions of 'moves'");
    }
    int blank = pieces.indexOf(toml.number("blank", Integer.MIN_VALUE, Integer.MAX_VALUE));
    List<String> ways = Stream.of(PiecePuzzle.Direction.values()).map(Object::toString).toList();
    List<PiecePuzzle.Direction> directions =
        toml.texts("moves", List.of()).stream()
            .map(
                way ->
                    PiecePuzzle.Direction.valueOf(
                        toml.among("moves", way, ways).toUpperCase(Locale.ROOT)))
            .toList();
    if (blank < 0) {
      throw toml.bad("blank", "'blank' must be one of the pieces");
    } else if (directions.size() != ways.size() || Set.copyOf(directions).size() != ways.size()) {
      throw toml.bad("moves", "'moves' must list each of the four directions once");
    } else if (shorterSide < 2) {
      throw toml.bad("rows", "a sliding puzzle needs 'rows' and 'columns' of at least 2");
    }
    return new PiecePuzzle.Slides(blank, directions);
  }

  private static PiecePuzzle.Permutations permutations(TomlFile toml, int cells) {
    List<Object> moves = PuzzleFile.list(toml, "moves", 1, PuzzleFile.MAX_MOVES);
    List<Long> everyCell = LongStream.rangeClosed(1, cells).boxed().toList();
    List<List<Integer>> sources = new ArrayList<>();
    for (Object move : moves) {
      List<Object> items = move instanceof TomlArray array ? array.toList() : List.of();
      if (items.size() != cells || !items.containsAll(everyCell)) {
        throw toml.bad(
            "moves",
            "move %s in 'moves' must list each of the cells 1 to %s once"
                .formatted(sources.size() + 1, cells));
      }
      sources.add(items.stream().map(cell -> ((Long) cell).intValue() - 1).toList());
    }
    return new PiecePuzzle.Permutations(List.copyOf(sources));
  }
}
