package clocksaudit.puzzle;

import clocksaudit.message.BadInputException;
import clocksaudit.message.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedSet;
import java.util.TreeSet;
import org.tomlj.Toml;
import org.tomlj.TomlArray;
import org.tomlj.TomlParseError;
import org.tomlj.TomlParseResult;
import org.tomlj.TomlPosition;

/** Reads the TOML form of a puzzle, and refuses one that is unclear or past the limits. */
final class PuzzleFile {
  private static final List<String> KEYS = List.of("name", "rows", "columns", "faces", "moves");
  private static final int MAX_FACES = 24;
  private static final int MAX_MOVES = 64;
  private static final int MAX_STATES = 1 << 30;

  private final String file;
  private final TomlParseResult toml;

  private PuzzleFile(String file, TomlParseResult toml) {
    this.file = file;
    this.toml = toml;
  }

  static Puzzle parse(String file, String text) {
    if (text.indexOf('\0') >= 0) {
      throw new BadInputException(file + ": this is not UTF-8 text. Save the file as UTF-8.");
    }
    TomlParseResult toml = Toml.parse(text.startsWith("\uFEFF") ? text.substring(1) : text);
    if (toml.hasErrors()) {
      TomlParseError error = toml.errors().get(0);
      throw new BadInputException(
          "%s, line %d: this is not valid TOML: %s."
              .formatted(file, error.position().line(), Text.brief(Text.reason(error), 200)));
    }
    return new PuzzleFile(file, toml).puzzle();
  }

  private Puzzle puzzle() {
    for (String key : toml.keySet()) {
      if (!KEYS.contains(key)) {
        throw bad(
            key,
            "unknown key %s. The keys are %s".formatted(Text.quote(key), Text.list(KEYS, "and")));
      }
    }
    if (!(value("name") instanceof String name) || name.isBlank()) {
      throw bad("name", "'name' must be some text in quotes");
    }
    int rows = side("rows");
    int columns = side("columns");
    List<Integer> faces = faces();
    long dials = (long) rows * columns;
    double states = Math.pow(faces.size(), (double) dials);
    if (states > MAX_STATES) {
      throw new BadInputException(
          "%s: %s with %d faces make %d^%d%s states. The limit is 2^30 = %s."
              .formatted(
                  file,
                  Text.count(dials, "dial"),
                  faces.size(),
                  faces.size(),
                  dials,
                  states < 1e15 ? " = " + Text.count((long) states) : "",
                  Text.count(MAX_STATES)));
    }
    List<List<Integer>> moves = new ArrayList<>();
    for (Object move : list("moves", 1, MAX_MOVES)) {
      moves.add(move("move " + (moves.size() + 1) + " in 'moves'", move, (int) dials));
    }
    return new Puzzle(name, rows, columns, faces, List.copyOf(moves));
  }

  private int side(String key) {
    if (value(key) instanceof Long side && side >= 1 && side <= Integer.MAX_VALUE) {
      return side.intValue();
    }
    throw bad(key, "'%s' must be a whole number from 1 to 30, without quotes".formatted(key));
  }

  private List<Integer> faces() {
    List<Integer> faces = new ArrayList<>();
    for (Object item : list("faces", 2, MAX_FACES)) {
      if (!(item instanceof Long face) || face != face.intValue()) {
        throw bad(
            "faces",
            "'faces' holds %s. A face is a 32-bit whole number, without quotes"
                .formatted(show(item)));
      }
      if (faces.contains(face.intValue())) {
        throw bad("faces", "'faces' repeats %d. The faces must all differ".formatted(face));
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
      throw bad(
          "moves",
          "%s is %s. A move is letters, like \"ABD\", or a list, like [1, 2, 4]"
              .formatted(label, show(move)));
    }
    SortedSet<Integer> turned = new TreeSet<>();
    for (Object item : items) {
      long number = dialNumber(item);
      if (number < 1 || number > dials) {
        throw bad(
            "moves",
            "%s has the unknown dial %s. The dials are the letters A to %c or, in a list, the numbers 1 to %d"
                .formatted(label, show(item), 'A' + Math.min(dials, Puzzle.LETTERS) - 1, dials));
      }
      if (!turned.add((int) number - 1)) {
        throw bad(
            "moves",
            "%s repeats the dial %s. A move turns a dial at most once"
                .formatted(label, show(item)));
      }
    }
    if (turned.isEmpty()) {
      throw bad("moves", label + " is empty. A move turns at least one dial");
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
    if (!(value(key) instanceof TomlArray array)) {
      throw bad(key, "'%s' must be a list in square brackets".formatted(key));
    }
    if (array.size() < least || array.size() > most) {
      throw bad(
          key,
          "'%s' lists %d. A puzzle has %d to %d %s".formatted(key, array.size(), least, most, key));
    }
    return array.toList();
  }

  private Object value(String key) {
    Object value = toml.get(key);
    if (value == null) {
      throw bad(
          key, "the key '%s' is missing. A puzzle needs %s".formatted(key, Text.list(KEYS, "and")));
    }
    return value;
  }

  private static String show(Object item) {
    if (item instanceof String text) {
      return Text.quote(text);
    }
    return item instanceof Number ? item.toString() : "another kind of value";
  }

  private BadInputException bad(String key, String problem) {
    TomlPosition position = toml.inputPositionOf(List.of(key));
    return new BadInputException(
        file + (position == null ? "" : ", line " + position.line()) + ": " + problem + ".");
  }
}
