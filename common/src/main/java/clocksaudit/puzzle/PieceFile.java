package clocksaudit.puzzle;

import clocksaudit.puzzle.graph.Graph;
import clocksaudit.text.Text;
import clocksaudit.text.TomlFile;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.tomlj.TomlArray;

/** The keys of a puzzle file that has pieces. */
final class PieceFile {
  /** Up to this many different pieces, a board is numbered by its rank and nothing is explored. */
  private static final int MAX_RANKED_PIECES = 12;

  private static final int MAX_PIECES = PuzzleFile.MAX_CELLS;

  private PieceFile() {}

  static Puzzle read(TomlFile toml) {
    if (toml.has("faces")) {
      throw toml.bad("pieces", "give 'pieces' or 'faces', not both");
    }
    toml.allowing("name", "rows", "columns", "pieces", "blank", "moves", "turns", "net");
    String name = toml.name("name");
    List<Integer> pieces = PuzzleFile.numbers(toml, "pieces", 2, MAX_PIECES);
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
    PiecePuzzle.Moves moves =
        slides ? slides(toml, pieces, Math.min(rows, columns)) : permutations(toml, pieces.size());
    List<List<Integer>> net = net(toml, pieces.size());
    int different = Set.copyOf(pieces).size();
    if (different == 1) {
      throw toml.bad(
          "pieces",
          "'pieces' repeats %s in every cell. At least two must differ".formatted(pieces.get(0)));
    }
    boolean isRanked = different == pieces.size() && different <= MAX_RANKED_PIECES;
    if (slides && !isRanked) {
      checkSlidingStates(toml, pieces);
    }
    return isRanked
        ? new PiecePuzzle(name, rows, columns, pieces, moves, net)
        : new GraphPuzzle(
            name,
            new PieceRules(name, Appearance.ofPieces(rows, columns, pieces, moves, net), moves));
  }

  /** Slides reach at least half of all arrangements, so too many are refused without a search. */
  private static void checkSlidingStates(TomlFile toml, List<Integer> pieces) {
    double arrangements = 1;
    for (int count = 1; count <= pieces.size(); count++) {
      arrangements *=
          (double) count / Collections.frequency(pieces.subList(0, count), pieces.get(count - 1));
    }
    if (arrangements / 2 > Graph.MAX_STATES) {
      throw toml.bad(
          "pieces",
          "sliding these pieces makes over %s, which is the limit if they repeat or are more than %s"
              .formatted(Text.count(Graph.MAX_STATES, "state"), MAX_RANKED_PIECES));
    }
  }

  static String write(String name, Appearance board, PiecePuzzle.Moves moves) {
    String moveLines =
        moves instanceof PiecePuzzle.Slides slides
            ? "blank = %s\nmoves = %s\n"
                .formatted(
                    board.blank(),
                    slides.directions().stream().map(way -> "\"" + way + "\"").toList())
            : "moves = %s\n"
                .formatted(PuzzleFile.fromOne(((PiecePuzzle.Permutations) moves).sources()));
    return PuzzleFile.heading(name, board.rows(), board.columns())
        + "pieces = %s\n".formatted(board.solved())
        + moveLines
        + (board.net().isEmpty() ? "" : "net = %s\n".formatted(board.net()));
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
    Integer number = toml.number("blank", Integer.MIN_VALUE, Integer.MAX_VALUE);
    int blank = pieces.stream().distinct().toList().indexOf(number);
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
    } else if (Collections.frequency(pieces, number) > 1) {
      throw toml.bad("blank", "the 'blank' must occur just once in 'pieces'");
    } else if (toml.has("turns")) {
      throw toml.bad(
          "turns",
          "'turns' is for dials and for moves that are lists of cells, and not for slides");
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
    List<Integer> turns = PuzzleFile.turns(toml, sources.size());
    return new PiecePuzzle.Permutations(
        sources.stream()
            .flatMap(move -> turns.stream().map(times -> repeated(move, times)))
            .toList());
  }

  /**
   * The move that is the same as making this one so many times, or undoing it if that is negative.
   */
  private static List<Integer> repeated(List<Integer> move, int times) {
    List<Integer> sources = IntStream.range(0, move.size()).boxed().toList();
    for (int time = 0; time < Math.abs(times); time++) {
      sources =
          sources.stream().map(cell -> times > 0 ? move.get(cell) : move.indexOf(cell)).toList();
    }
    return sources;
  }

  private static List<List<Integer>> net(TomlFile toml, int cells) {
    if (!toml.has("net")) {
      return List.of();
    }
    List<List<Integer>> rows = new ArrayList<>();
    for (Object row : toml.list("net")) {
      List<Object> items = row instanceof TomlArray array ? array.toList() : null;
      if (items == null
          || !items.stream()
              .allMatch(item -> item instanceof Long cell && cell >= 0 && cell <= cells)) {
        throw toml.bad(
            "net",
            "row %s of 'net' must be a list of cells from 1 to %s, with 0 for a gap"
                .formatted(rows.size() + 1, cells));
      }
      rows.add(items.stream().map(cell -> ((Long) cell).intValue()).toList());
    }
    if (rows.size() > MAX_PIECES || rows.stream().anyMatch(row -> row.size() > MAX_PIECES)) {
      throw toml.bad("net", "'net' may have up to %s rows and %1$s columns".formatted(MAX_PIECES));
    }
    List<Integer> drawn = rows.stream().flatMap(List::stream).toList();
    for (int cell = 1; cell <= cells; cell++) {
      if (Collections.frequency(drawn, cell) != 1) {
        throw toml.bad(
            "net",
            "'net' must have each cell once, and has cell %s %s"
                .formatted(cell, Text.count(Collections.frequency(drawn, cell), "time")));
      }
    }
    return List.copyOf(rows);
  }
}
