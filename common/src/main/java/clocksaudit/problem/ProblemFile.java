package clocksaudit.problem;

import clocksaudit.problem.format.Format;
import clocksaudit.problem.format.FormatTables;
import clocksaudit.puzzle.Puzzle;
import clocksaudit.puzzle.PuzzleFile;
import clocksaudit.text.BundledFiles;
import clocksaudit.text.Text;
import clocksaudit.text.TomlFile;
import java.io.File;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The TOML form of a problem. */
public final class ProblemFile {
  public static final BundledFiles BUNDLED = new BundledFiles("problem", ProblemFile.class);

  private final TomlFile toml;
  private final TomlFile input;
  private final TomlFile output;
  private final Puzzle puzzle;

  private ProblemFile(TomlFile toml, Puzzle puzzle) {
    this.toml = toml;
    this.puzzle = puzzle;
    input =
        toml.table("input")
            .allowing("cases", "start", "case", "between", "end", "separator", "file");
    output =
        toml.table("output")
            .allowing(
                "case",
                "between",
                "impossible",
                "separator",
                "ties",
                "longest",
                "exact",
                "names",
                "shortest",
                "file");
  }

  public static List<Problem> loadBundled() {
    return BUNDLED.names().stream().map(ProblemFile::load).toList();
  }

  public static Problem load(String nameOrFile) {
    return parse(nameOrFile, BUNDLED.text(nameOrFile));
  }

  /** A puzzle file that it names is looked for beside the file of this name. */
  public static Problem parse(String file, String text) {
    TomlFile toml = top(file, text);
    return new ProblemFile(toml, puzzle(toml, file)).problem(text);
  }

  /**
   * Whether a problem file's text, which is empty for a plain puzzle, sets this problem's rules and
   * format.
   */
  public static boolean poses(String text, Problem problem) {
    if (text.equals(problem.definition().text())) {
      return true;
    } else if (text.isEmpty() || problem.isPlain()) {
      return false;
    }
    Problem posed =
        new ProblemFile(top("the stored problem", text), problem.puzzle()).problem(text);
    return posed.rules().withTiesStated().equals(problem.rules().withTiesStated())
        && posed.format().asksTheSameAs(problem.format());
  }

  private static TomlFile top(String file, String text) {
    return TomlFile.parse(file, text)
        .allowing("name", "puzzle", "symbols", "goal", "skip", "input", "output");
  }

  private static Puzzle puzzle(TomlFile toml, String file) {
    if (!(toml.value("puzzle") instanceof String name)) {
      return PuzzleFile.read(toml.table("puzzle"));
    }
    if (PuzzleFile.BUNDLED.has(name)) {
      return PuzzleFile.load(name);
    }
    File beside =
        new File(name).isAbsolute()
            ? new File(name)
            : new File(new File(file).getParentFile(), name);
    if (!beside.isFile()) {
      throw toml.bad(
          "puzzle",
          "there is no puzzle %s. Name a file beside this one, write a [puzzle] table, or use %s"
              .formatted(Text.quote(name), Text.list(PuzzleFile.BUNDLED.names(), "or")));
    }
    return PuzzleFile.load(beside.getPath());
  }

  private Problem problem(String text) {
    String name = toml.name("name");
    Rules rules = rules();
    Format format =
        new FormatTables(toml, puzzle).format(rules.skipsSolved() ? 1 : 0, rules.longest());
    if (rules.ties() == Rules.Ties.ANY_LENGTH && !format.listsMoves()) {
      throw output.bad(
          "shortest", "with 'shortest' false, the output's 'case' must list the moves");
    }
    // A count has no ties.
    rules = format.listsMoves() ? rules : rules.withTiesStated();
    Channels channels = new Channels(file(input), file(output));
    if (channels.shareAFile()) {
      throw output.bad("file", "the input and the output must be different files");
    }
    return new Problem(
        puzzle, rules, format, channels, new Problem.Definition(name, text, channels));
  }

  private Rules rules() {
    List<String> skip =
        toml.texts("skip", List.of()).stream()
            .map(word -> toml.among("skip", word, List.of("unsolvable", "solved")))
            .toList();
    return new Rules(
        goal(),
        ties(),
        output.has("longest")
            ? output.number("longest", 0, Rules.NO_MOVE_LIMIT)
            : Rules.NO_MOVE_LIMIT,
        skip.contains("unsolvable"),
        skip.contains("solved"));
  }

  private Rules.Goal goal() {
    Rules.Goal goal =
        choice(toml, "goal", Rules.Goal.FIRST_FACE, Rules.Goal.ANY_FACE, Rules.Goal.INPUT);
    if (goal == Rules.Goal.ANY_FACE && !puzzle.movesCommute()) {
      throw toml.bad("goal", "the 'goal' \"any-face\" is for puzzles of dials without 'turns'");
    } else if (goal == Rules.Goal.INPUT && !puzzle.hasInverseBoards()) {
      throw toml.bad(
          "goal",
          "the 'goal' \"input\" is for puzzles of pieces whose moves are lists of cells, with up to 12 pieces that all differ");
    }
    return goal;
  }

  private Rules.Ties ties() {
    if (!output.flag("shortest", true)) {
      if (output.has("ties") || output.has("longest")) {
        throw output.bad(
            "shortest",
            "with 'shortest' false any answer is right, so leave out 'ties' and 'longest'");
      }
      return Rules.Ties.ANY_LENGTH;
    }
    return puzzle.movesCommute()
        ? choice(output, "ties", Rules.Ties.LOWEST, Rules.Ties.ANY, Rules.Ties.LOWEST_GRID)
        : output.has("ties")
            ? choice(output, "ties", Rules.Ties.LOWEST, Rules.Ties.ANY)
            : puzzle.isGraph() ? Rules.Ties.ANY : Rules.Ties.UNSTATED;
  }

  /** The first is the default. */
  @SafeVarargs
  private static <T> T choice(TomlFile table, String key, T... choices) {
    List<String> words = new ArrayList<>();
    for (T choice : choices) {
      words.add(choice.toString());
    }
    return choices[words.indexOf(table.choice(key, words))];
  }

  private static @Nullable String file(TomlFile table) {
    if (table.has("file") && !Channels.isBareName(table.name("file"))) {
      throw table.bad("file", "'file' takes a bare file name, such as clocks.in");
    }
    return table.has("file") ? table.name("file") : null;
  }
}
