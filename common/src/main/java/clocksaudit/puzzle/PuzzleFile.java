package clocksaudit.puzzle;

import clocksaudit.message.Catalogue;
import clocksaudit.message.Text;
import clocksaudit.message.TomlFile;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedSet;
import java.util.TreeSet;
import org.tomlj.Toml;
import org.tomlj.TomlArray;

/** The TOML form of a puzzle. One that is unclear or past the limits is refused. */
public final class PuzzleFile {
  public static final Catalogue BUNDLED =
      new Catalogue(
          "puzzle",
          PuzzleFile.class,
          List.of("clocks", "merlin", "lights-out-4x4", "lights-out-5x5", "lights-out-5x6"));

  private static final int MAX_FACES = 24;
  private static final int MAX_MOVES = 64;
  private static final int MAX_STATE_BITS = 30;

  private final TomlFile toml;

  private PuzzleFile(TomlFile toml) {
    this.toml = toml;
  }

  public static Puzzle load(String nameOrFile) {
    return read(TomlFile.parse(nameOrFile, BUNDLED.text(nameOrFile)));
  }

  public static Puzzle read(TomlFile toml) {
    return new PuzzleFile(toml.allowing("name", "rows", "columns", "faces", "moves")).puzzle();
  }

  /** A file that reads as this puzzle. */
  public static String write(Puzzle puzzle) {
    return "name = \"%s\"\nrows = %s\ncolumns = %s\nfaces = %s\nmoves = %s\n"
        .formatted(
            Toml.tomlEscape(puzzle.name()),
            puzzle.rows(),
            puzzle.columns(),
            puzzle.faces(),
            puzzle.moves().stream()
                .map(dials -> dials.stream().map(dial -> dial + 1).toList())
                .toList());
  }

  private Puzzle puzzle() {
    String name = toml.name("name");
    int rows = toml.number("rows", 1, MAX_STATE_BITS);
    int columns = toml.number("columns", 1, MAX_STATE_BITS);
    List<Integer> faces = faces();
    int dials = rows * columns;
    BigInteger states = BigInteger.valueOf(faces.size()).pow(dials);
    if (states.compareTo(BigInteger.TWO.pow(MAX_STATE_BITS)) > 0) {
      throw toml.bad(
          "rows",
          "%s with %d faces make %2$d^%d states. The limit is 2^%d"
              .formatted(Text.count(dials, "dial"), faces.size(), dials, MAX_STATE_BITS));
    }
    List<List<Integer>> moves = new ArrayList<>();
    for (Object move : list("moves", 1, MAX_MOVES)) {
      moves.add(move("move " + (moves.size() + 1) + " in 'moves'", move, dials));
    }
    return new Puzzle(name, rows, columns, faces, List.copyOf(moves));
  }

  private List<Integer> faces() {
    List<Integer> faces = new ArrayList<>();
    for (Object item : list("faces", 2, MAX_FACES)) {
      if (!(item instanceof Long face) || face != face.intValue()) {
        throw toml.bad(
            "faces",
            "'faces' holds %s. A face is a 32-bit whole number, without quotes"
                .formatted(show(item)));
      }
      if (faces.contains(face.intValue())) {
        throw toml.bad("faces", "'faces' repeats %d. The faces must all differ".formatted(face));
      }
      faces.add(face.intValue());
    }
    return List.copyOf(faces);
  }

  private List<Integer> move(String label, Object move, int dials) {
    List<?> items;
    if (move instanceof String letters) {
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
            "%s has the unknown dial %s. The dials are the letters A to %c or, in a list, the numbers 1 to %d"
                .formatted(label, show(item), 'A' + Math.min(dials, Puzzle.LETTERS) - 1, dials));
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

  private List<Object> list(String key, int least, int most) {
    List<Object> items = toml.list(key);
    if (items.size() < least || items.size() > most) {
      throw toml.bad(
          key,
          "'%s' lists %d. A puzzle has %d to %d %s".formatted(key, items.size(), least, most, key));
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
