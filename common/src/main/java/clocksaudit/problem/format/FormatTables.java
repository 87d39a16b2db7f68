package clocksaudit.problem.format;

import clocksaudit.puzzle.Answer;
import clocksaudit.puzzle.Puzzle;
import clocksaudit.text.Text;
import clocksaudit.text.TomlFile;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Reads the format that a problem file describes. One that could be read in two ways is refused.
 */
public final class FormatTables {
  private static final int MAX_CASES = 100_000;
  private static final int MAX_SYMBOL_LENGTH = 32;
  private static final int MAX_TEMPLATE_LENGTH = 1000;
  private static final int DIGITS = 10;

  private final TomlFile toml;
  private final TomlFile input;
  private final TomlFile output;
  private final Puzzle puzzle;

  public FormatTables(TomlFile toml, Puzzle puzzle) {
    this.toml = toml;
    this.puzzle = puzzle;
    input = toml.table("input");
    output = toml.table("output");
  }

  /** No right answer has fewer moves than the shortest, or more than the longest. */
  public Format format(int shortest, int longest) {
    JudgeFormat.Input in = input();
    JudgeFormat.Output out = output();
    JudgeFormat format =
        new JudgeFormat(puzzle, symbols(in.separator()), in, out, output.flag("exact", false));
    checkImpossibleIsNoAnswer(format, out, shortest, Math.min(longest, puzzle.maxDistance()));
    return format;
  }

  private List<String> symbols(String separator) {
    List<?> items = toml.has("symbols") ? toml.list("symbols") : Notation.FACES.symbols(puzzle);
    String what =
        puzzle.appearance().areDials() ? "faces" : puzzle.isGraph() ? "different pieces" : "pieces";
    return words(toml, "symbols", items, puzzle.faceCount(), what, input, separator);
  }

  /**
   * The words under a key, which must be readable in just one way with this separator between them.
   */
  private static List<String> words(
      TomlFile table,
      String key,
      List<?> items,
      int count,
      String what,
      TomlFile form,
      String separator) {
    String noun = key.substring(0, key.length() - 1);
    List<String> words = new ArrayList<>();
    for (Object item : items) {
      String word = item instanceof String || item instanceof Long ? item.toString() : "";
      if (word.isEmpty()
          || word.length() > MAX_SYMBOL_LENGTH
          || word.chars().anyMatch(c -> Text.isSpace(c) || Character.isISOControl(c))) {
        throw table.bad(
            key,
            "in '%s', a %s is 1 to %s characters in quotes, with no white space"
                .formatted(key, noun, MAX_SYMBOL_LENGTH));
      } else if (words.contains(word)) {
        throw table.bad(
            key, "'%s' repeats %s. They must all differ".formatted(key, Text.quote(word)));
      } else if (word.chars().anyMatch(c -> separator.indexOf(c) >= 0)) {
        throw form.bad(
            "separator",
            "'separator' shares a character with the %s %s in '%s'"
                .formatted(noun, Text.quote(word), key));
      }
      words.add(word);
    }
    if (words.size() != count) {
      throw table.bad(
          key,
          "'%s' lists %s, and must have one for each of the %s %s"
              .formatted(key, words.size(), count, what));
    } else if (separator.isEmpty() && !StateReader.canBeJoined(words)) {
      throw form.bad(
          "separator",
          "with an empty 'separator', no %s may be the start of another in '%s'"
              .formatted(noun, key));
    }
    return List.copyOf(words);
  }

  private JudgeFormat.Input input() {
    Template each =
        template(
            input,
            "case",
            "{board}",
            Template.Type.BOARD,
            Template.Type.LINE,
            Template.Type.NUMBER);
    if (each.count(Template.Type.BOARD, Template.Type.LINE) != 1) {
      throw input.bad("case", "the input's 'case' must have {board} or {line}, once");
    }
    return new JudgeFormat.Input(
        input.has("cases") ? input.number("cases", 1, MAX_CASES) : 1,
        template(input, "start", "", Template.Type.CASES),
        each,
        template(input, "between", ""),
        template(input, "end", ""),
        template(input, "separator", " ").fill(0));
  }

  private JudgeFormat.Output output() {
    Template each =
        template(
            output,
            "case",
            "{moves}",
            Template.Type.COUNT,
            Template.Type.MOVES,
            Template.Type.GRID,
            Template.Type.CELLS,
            Template.Type.NUMBER);
    Template impossible = template(output, "impossible", Answer.IMPOSSIBLE, Template.Type.NUMBER);
    Template separator = template(output, "separator", " ");
    checkAnswer(each);
    if (impossible.isBlank()) {
      throw output.bad("impossible", "'impossible' must be some text");
    }
    if (separator.fill(0).matches("(?s).*[\\d\n].*")) {
      throw output.bad(
          "separator", "the output's 'separator' may hold neither digits nor line ends");
    }
    List<String> names =
        output.has("names")
            ? words(
                output,
                "names",
                output.list("names"),
                puzzle.moveCount(),
                "moves",
                output,
                separator.fill(0))
            : List.of();
    if (!names.isEmpty() && each.count(Template.Type.MOVES) == 0) {
      throw output.bad("names", "'names' needs {moves} in the output's 'case'");
    }
    if (separator.parts().isEmpty()
        && ((each.count(Template.Type.MOVES) > 0 && names.isEmpty() && puzzle.moveCount() >= DIGITS)
            || (each.count(Template.Type.GRID) > 0 && puzzle.faceCount() > DIGITS))) {
      throw output.bad(
          "separator",
          "an empty 'separator' needs numbers of one digit: up to 9 moves, or a grid of up to 10 faces");
    }
    return new JudgeFormat.Output(
        each, template(output, "between", ""), impossible, separator, names);
  }

  private void checkAnswer(Template each) {
    long lists = each.count(Template.Type.MOVES, Template.Type.GRID, Template.Type.CELLS);
    long counts = each.count(Template.Type.COUNT);
    if (lists > 1 || counts > 1 || lists + counts == 0) {
      throw output.bad(
          "case",
          "the output's 'case' must have {count}, or one of {moves}, {grid} and {cells}, or both");
    }
    if (each.count(Template.Type.GRID, Template.Type.CELLS) > 0 && !puzzle.movesCommute()) {
      throw output.bad(
          "case", "{grid} and {cells} in 'case' are for puzzles of dials without 'turns'");
    }
    int cells = each.indexOf(Template.Type.CELLS);
    if (cells >= 0 && (counts == 0 || each.indexOf(Template.Type.COUNT) > cells)) {
      throw output.bad("case", "{cells} must follow a {count}, which says where they end");
    }
    if (each.count(Template.Type.GRID, Template.Type.CELLS) > 0
        && puzzle.moveCount() != puzzle.cells()) {
      throw output.bad(
          "case",
          "{grid} and {cells} need one move for each dial, and the puzzle has %s for %s"
              .formatted(
                  Text.count(puzzle.moveCount(), "move"), Text.count(puzzle.cells(), "dial")));
    }
    int moves = each.indexOf(Template.Type.MOVES);
    boolean last =
        moves == each.parts().size() - 1
            || (moves == each.parts().size() - 2
                && each.at(moves + 1).type() == Template.Type.SPACE);
    if (moves >= 0 && !last && each.at(moves + 1).lineEnds() == 0) {
      throw output.bad(
          "case", "{moves} run to the end of their line, so nothing may follow them on it");
    }
    if (moves >= 0 && !last && each.at(moves + 2).text().matches("\\d?")) {
      throw output.bad(
          "case", "a number after {moves} could be taken for a move. Put it before them");
    }
  }

  /** Every number must be set apart from other digits. */
  private static Template template(
      TomlFile table, String key, String otherwise, Template.Type... allowed) {
    if (table.text(key, otherwise).length() > MAX_TEMPLATE_LENGTH) {
      throw table.bad(
          key,
          "'%s' is longer than the limit of %s characters".formatted(key, MAX_TEMPLATE_LENGTH));
    }
    Template template = Template.read(table, key, otherwise, allowed);
    for (int i = 0; i < template.parts().size(); i++) {
      Template.Part part = template.at(i);
      Template.Part next = template.at(i + 1);
      boolean atEnd = i + 1 == template.parts().size();
      boolean endsItsLine = part.type() == Template.Type.BOARD || part.type() == Template.Type.LINE;
      // What follows the start is a board.
      boolean runsOn = atEnd ? key.equals("start") : next.text().matches("\\d?");
      if (!endsItsLine
          && runsOn
          && (part.text().isEmpty()
              || (part.text().matches("\\d") && !atEnd && next.text().isEmpty()))) {
        throw table.bad(
            key,
            "in '%s', a placeholder runs into what is beside it. Put a space or a line end (\\n) between them"
                .formatted(key));
      }
    }
    return template;
  }

  private void checkImpossibleIsNoAnswer(
      JudgeFormat format, JudgeFormat.Output form, int shortest, int longest) {
    String impossible = form.impossible().fill(1);
    Answer read = new Answer();
    boolean isAnswer =
        new CaseReader(puzzle, form, impossible, 1, 1).read(form.each(), 0, read)
            == impossible.length();

    boolean doubtful = isAnswer && read.count() <= longest && read.count() >= shortest;
    for (int length = shortest; length <= longest && !doubtful; length++) {
      Answer answer = new Answer();
      IntStream.range(0, length)
          .forEach(i -> answer.add(i / (puzzle.faceCount() - 1) % puzzle.moveCount(), 1));
      doubtful =
          new CaseReader(puzzle, form, format.output(1, answer), 1, 1)
                  .read(form.impossible(), 0, new Answer())
              != Format.UNREADABLE;
    }
    if (doubtful) {
      throw output.bad(
          "impossible",
          "%s could be read as an answer, or as the start of one. Use other text"
              .formatted(Text.quote(impossible)));
    }
  }
}
