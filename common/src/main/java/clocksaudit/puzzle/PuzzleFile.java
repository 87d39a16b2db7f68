package clocksaudit.puzzle;

import clocksaudit.puzzle.graph.Graph;
import clocksaudit.text.BundledFiles;
import clocksaudit.text.Text;
import clocksaudit.text.TomlFile;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.SortedSet;
import java.util.TreeSet;
import org.tomlj.Toml;
import org.tomlj.TomlArray;

/** The TOML form of a puzzle. One that is unclear or past the limits is refused. */
public final class PuzzleFile {
  public static final BundledFiles BUNDLED = new BundledFiles("puzzle", PuzzleFile.class);

  private static final int MAX_FACES = 24;
  public static final int MAX_MOVES = 64;
  public static final int MAX_CELLS = 64;
  private static final int MAX_TURNS = 1000;
  private static final int MAX_STATE_BITS = 62;

  private final TomlFile toml;

  private PuzzleFile(TomlFile toml) {
    this.toml = toml;
  }

  public static Puzzle load(String nameOrFile) {
    return read(TomlFile.parse(nameOrFile, BUNDLED.text(nameOrFile)));
  }

  public static Puzzle read(TomlFile toml) {
    if (toml.has("pieces")) {
      return PieceFile.read(toml);
    }
    toml.allowing("name", "rows", "columns", "faces", "pieces", "moves", "pattern", "turns");
    DialPuzzle dials = new PuzzleFile(toml).puzzle();
    List<Integer> turns = turns(toml, dials.moveCount());
    if (turns.equals(List.of(1))) {
      return dials;
    }
    int moves = dials.moveCount() * turns.size();
    if (dials.states() > Graph.maxStates(moves)) {
      throw toml.bad(
          "turns",
          "the dials have %s. With 'turns' and %s, the limit is %s"
              .formatted(
                  Text.count(dials.states(), "state"),
                  Text.count(moves, "move"),
                  Text.count(Graph.maxStates(moves))));
    }
    return new GraphPuzzle(dials.name(), new DialRules(dials, turns));
  }

  /** How many times over each of this many listed moves is made, in each of its versions. */
  static List<Integer> turns(TomlFile toml, int listedMoves) {
    if (!toml.has("turns")) {
      return List.of(1);
    }
    List<Integer> turns = differentNumbers(toml, "turns", 1, MAX_MOVES);
    if (turns.stream().anyMatch(times -> times == 0 || times < -MAX_TURNS || times > MAX_TURNS)) {
      throw toml.bad(
          "turns",
          "each number in 'turns' must be from -%s to %1$s, and not 0".formatted(MAX_TURNS));
    } else if (listedMoves * turns.size() > MAX_MOVES) {
      throw toml.bad(
          "turns",
          "'turns' makes %s moves out of the %s listed. The limit is %s"
              .formatted(listedMoves * turns.size(), listedMoves, MAX_MOVES));
    }
    return turns;
  }

  /** The first lines of a puzzle's file. */
  static String heading(String name, int rows, int columns) {
    return "name = \"%s\"\nrows = %s\ncolumns = %s\n"
        .formatted(Toml.tomlEscape(name), rows, columns);
  }

  static List<List<Integer>> fromOne(List<List<Integer>> moves) {
    return moves.stream().map(cells -> cells.stream().map(cell -> cell + 1).toList()).toList();
  }

  private DialPuzzle puzzle() {
    String name = toml.name("name");
    int rows = toml.number("rows", 1, MAX_STATE_BITS);
    int columns = toml.number("columns", 1, MAX_STATE_BITS);
    List<Integer> faces = differentNumbers(toml, "faces", 2, MAX_FACES);
    int dials = rows * columns;
    BigInteger states = BigInteger.valueOf(faces.size()).pow(dials);
    if (states.compareTo(BigInteger.TWO.pow(MAX_STATE_BITS)) > 0) {
      throw toml.bad(
          "rows",
          "%s with %s faces make %2$s^%s states. The limit is 2^%s"
              .formatted(Text.count(dials, "dial"), faces.size(), dials, MAX_STATE_BITS));
    }
    if (toml.has("pattern")) {
      return new DialPuzzle(name, rows, columns, faces, pattern(rows, columns));
    }
    List<List<Integer>> moves = new ArrayList<>();
    for (Object move : list(toml, "moves", 1, MAX_MOVES)) {
      moves.add(move("move " + (moves.size() + 1) + " in 'moves'", move, dials));
    }
    return new DialPuzzle(name, rows, columns, faces, List.copyOf(moves));
  }

  /** A move for each dial: the pattern centred on it, less what falls off the board. */
  private List<List<Integer>> pattern(int rows, int columns) {
    if (toml.has("moves")) {
      throw toml.bad("pattern", "give 'pattern' or 'moves', not both");
    }
    List<String> lines =
        toml.texts("pattern", List.of()).stream().map(line -> line.replaceAll("\\s", "")).toList();
    int width = lines.isEmpty() ? 0 : lines.get(0).length();
    if (lines.size() * width % 2 == 0
        || !lines.stream().allMatch(line -> line.length() == width && line.matches("[#.]*"))) {
      throw toml.bad(
          "pattern",
          "'pattern' needs a centre: an odd number of rows, each the same odd number of # and . characters, like [\".#.\", \"###\", \".#.\"]");
    }
    List<List<Integer>> moves = new ArrayList<>();
    for (int centre = 0; centre < rows * columns; centre++) {
      List<Integer> turned = new ArrayList<>();
      for (int dial = 0; dial < rows * columns; dial++) {
        int row = dial / columns - centre / columns + lines.size() / 2;
        int column = dial % columns - centre % columns + width / 2;
        if (row >= 0
            && row < lines.size()
            && column >= 0
            && column < width
            && lines.get(row).charAt(column) == '#') {
          turned.add(dial);
        }
      }
      if (turned.isEmpty()) {
        throw toml.bad(
            "pattern",
            "centred on dial %s, 'pattern' has no # on the board. A move turns at least one dial"
                .formatted(centre + 1));
      }
      moves.add(List.copyOf(turned));
    }
    return List.copyOf(moves);
  }

  static List<Integer> numbers(TomlFile toml, String key, int least, int most) {
    List<Integer> numbers = new ArrayList<>();
    for (Object item : list(toml, key, least, most)) {
      if (!(item instanceof Long number) || number != number.intValue()) {
        throw toml.bad(
            key,
            "'%s' holds %s. Each must be a 32-bit whole number, without quotes%s"
                .formatted(
                    key,
                    show(item),
                    key.equals("turns")
                        ? ""
                        : ". A problem file's 'symbols' can give them other names"));
      }
      numbers.add(number.intValue());
    }
    return List.copyOf(numbers);
  }

  private static List<Integer> differentNumbers(TomlFile toml, String key, int least, int most) {
    List<Integer> numbers = numbers(toml, key, least, most);
    for (Integer number : numbers) {
      if (Collections.frequency(numbers, number) > 1) {
        throw toml.bad(key, "'%s' repeats %s. The %1$s must all differ".formatted(key, number));
      }
    }
    return numbers;
  }

  private List<Integer> move(String label, Object move, int dials) {
    List<?> items;
    if (move instanceof String letters) {
      for (Object other : toml.list("moves")) {
        if (other instanceof String twin
            && !twin.equals(letters)
            && twin.equalsIgnoreCase(letters)) {
          throw toml.bad(
              "moves",
              "%s and %s differ only in letter case. A small letter is no backward turn. For those, write turns = [1, -1]"
                  .formatted(show(letters), show(twin)));
        }
      }
      items = letters.replaceAll("[\\s,;]", "").codePoints().mapToObj(Character::toString).toList();
    } else if (move instanceof TomlArray array) {
      items = array.toList();
    } else {
      throw toml.bad(
          "moves",
          "%s is %s. A move is letters, like \"ABD\", or a list, like [1, 2, 4]"
              .formatted(label, show(move)));
    }
    SortedSet<Integer> turned = new TreeSet<>();
    for (Object item : items) {
      long number = dialNumber(item);
      if (number < 1 || number > dials) {
        throw toml.bad(
            "moves",
            "%s has the unknown dial %s. The dials are the letters A to %c or, in a list, the numbers 1 to %s"
                .formatted(
                    label, show(item), 'A' + Math.min(dials, DialPuzzle.LETTERS) - 1, dials));
      }
      if (!turned.add((int) number - 1)) {
        throw toml.bad(
            "moves",
            "%s repeats the dial %s. A move turns a dial at most once"
                .formatted(label, show(item)));
      }
    }
    if (turned.isEmpty()) {
      throw toml.bad("moves", label + " is empty. A move turns at least one dial");
    }
    return List.copyOf(turned);
  }

  /** From 1, or 0 for what names no dial. */
  private static long dialNumber(Object item) {
    if (item instanceof String letter && letter.matches("[A-Za-z]")) {
      return Character.toUpperCase(letter.charAt(0)) - 'A' + 1L;
    }
    return item instanceof Long number ? number : 0;
  }

  static List<Object> list(TomlFile toml, String key, int least, int most) {
    List<Object> items = toml.list(key);
    if (items.size() < least || items.size() > most) {
      throw toml.bad(
          key,
          "'%s' lists %s. A puzzle has %s to %s %s".formatted(key, items.size(), least, most, key));
    }
    return items;
  }

  private static String show(Object item) {
    if (item instanceof String text) {
      return Text.quote(text);
    }
    return item instanceof Number ? item.toString() : "another kind of value";
  }
}
