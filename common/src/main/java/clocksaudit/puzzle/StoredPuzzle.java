package clocksaudit.puzzle;

import clocksaudit.text.TomlFile;

/**
 * A puzzle's {@link Puzzle#text text}, as a report stores it. Nothing here explores the puzzle, and
 * a class is not needed.
 */
public record StoredPuzzle(String text) {
  private static final String HASH = "tables_sha256";

  static String ofClass(String name, Appearance appearance, String sha256) {
    return PuzzleFile.heading(name, appearance.rows(), appearance.columns())
        + "numbers = %s\n%s = \"%s\"\n".formatted(appearance.faces(), HASH, sha256);
  }

  public Appearance appearance() {
    TomlFile toml = TomlFile.parse("the stored puzzle", text);
    if (!toml.has(HASH)) {
      return PuzzleFile.read(toml).appearance();
    }
    return Appearance.ofGrid(
        toml.number("rows", 1, PuzzleFile.MAX_CELLS),
        toml.number("columns", 1, PuzzleFile.MAX_CELLS),
        toml.list("numbers").stream().map(number -> ((Long) number).intValue()).toList());
  }

  /**
   * What makes it the same puzzle as another: the hash of a class's tables, or a file without its
   * net.
   */
  public String identity() {
    return text.lines()
        .filter(line -> line.startsWith(HASH + " = "))
        .findFirst()
        .orElseGet(() -> text.replaceFirst("(?md)^net = .*\n", ""));
  }
}
