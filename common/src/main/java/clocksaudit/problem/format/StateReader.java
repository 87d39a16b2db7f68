package clocksaudit.problem.format;

import clocksaudit.puzzle.Puzzle;
import clocksaudit.text.BadInputException;
import clocksaudit.text.Text;
import java.io.IOException;
import java.io.Reader;
import java.util.List;
import java.util.Locale;
import java.util.OptionalLong;
import java.util.function.IntPredicate;
import java.util.function.UnaryOperator;

/** Reads a problem's input as people write it, in whatever lines and with whatever separators. */
public final class StateReader {
  private static final int MAX_WORD_LENGTH = 64;
  private static final Template NOTHING = new Template(List.of());
  private static final JudgeFormat.Input BARE =
      new JudgeFormat.Input(
          1,
          NOTHING,
          new Template(List.of(new Template.Part(Template.Type.BOARD, ""))),
          NOTHING,
          NOTHING,
          " ");

  private final Puzzle puzzle;
  private final List<String> symbols;
  private final JudgeFormat.Input form;
  private final boolean joinable;
  private final boolean caseMatters;
  private final IntPredicate isSeparator;
  private final String source;
  private final Cursor in;
  private final UnaryOperator<String> hint;
  private long stated = -1;
  private long count;
  private long state;
  private long valueLine = 1;
  private long lastStateLine;
  private boolean lastWasBoard;

  /**
   * Starts at the beginning of the input.
   *
   * @param source names the input in messages
   * @param hint gives words to add to the refusal of a value
   */
  public StateReader(
      Puzzle puzzle, Format format, String source, Reader in, UnaryOperator<String> hint) {
    this.puzzle = puzzle;
    this.symbols = format.symbols();
    this.form = format instanceof JudgeFormat judge ? judge.input() : BARE;
    this.joinable = format instanceof JudgeFormat && canBeJoined(symbols);
    this.caseMatters =
        !canBeJoined(symbols.stream().map(symbol -> symbol.toLowerCase(Locale.ROOT)).toList());
    String separators = ",;" + form.separator();
    String inSymbols = String.join("", symbols);
    this.isSeparator =
        c -> Text.isSpace(c) || (separators.indexOf(c) >= 0 && inSymbols.indexOf(c) < 0);
    this.source = source;
    this.in = new Cursor(in, isSeparator);
    this.hint = hint;
  }

  /** Whether these symbols can be told apart with nothing between them. */
  static boolean canBeJoined(List<String> symbols) {
    return symbols.stream()
        .allMatch(
            symbol -> symbols.stream().filter(other -> other.startsWith(symbol)).count() == 1);
  }

  /** The next state, or none once the input has ended. */
  public OptionalLong next() throws IOException {
    if (count == 0) {
      read(form.start());
    }
    if (isOver()) {
      return OptionalLong.empty();
    }
    if (count > 0) {
      read(form.between());
    }
    read(form.each());
    count++;
    return OptionalLong.of(state);
  }

  /** How many states have been read. */
  public long count() {
    return count;
  }

  private boolean isOver() throws IOException {
    boolean atEnd = in.word(1).isEmpty();
    boolean over = atEnd || (!form.end().isBlank() && in.endsWith(form.end().fill(0)));
    if (stated < 0) {
      return over && (count > 0 || !atEnd);
    }
    if (count < stated ? atEnd : !over) {
      throw bad(
          atEnd ? valueLine : in.line(),
          "the input says that it has %s, but %s"
              .formatted(Text.count(stated, "case"), atEnd ? "ends after " + count : "goes on"));
    }
    return count == stated;
  }

  private void read(Template template) throws IOException {
    for (Template.Part part : template.parts()) {
      switch (part.type()) {
        case BOARD, LINE -> state = board();
        case CASES -> stated = number("the number of cases");
        case NUMBER -> number("the number of the case");
        default -> literal(part.text());
      }
    }
  }

  private void literal(String text) throws IOException {
    if (text.chars().allMatch(isSeparator)) {
      return;
    }
    if (!in.word(text.length()).equalsIgnoreCase(text)) {
      throw unexpected("the problem's fixed text, " + Text.quote(text), "");
    }
    in.pass(text.length());
  }

  private long number(String what) throws IOException {
    String digits = in.word(MAX_WORD_LENGTH).replaceFirst("(?s)\\D.*", "");
    if (!digits.matches("\\d{1,18}")) {
      throw unexpected(what, "");
    }
    valueLine = in.line();
    in.pass(digits.length());
    return Long.parseLong(digits);
  }

  private long board() throws IOException {
    int[] steps = new int[puzzle.cells()];
    long firstLine = 0;
    for (int dial = 0; dial < steps.length; dial++) {
      String word = in.word(MAX_WORD_LENGTH);
      if (word.isEmpty()) {
        throw bad(
            valueLine,
            "the input ends after %s. Expected %s for a state"
                .formatted(Text.count(dial, "value"), steps.length));
      }
      valueLine = in.line();
      firstLine = dial == 0 ? valueLine : firstLine;
      steps[dial] = steps(word);
    }
    // A short line and a long one add up, and would be solved as states that nobody wrote.
    boolean board = valueLine != firstLine;
    if (firstLine == lastStateLine && (board || lastWasBoard)) {
      throw bad(
          firstLine,
          "one state ends and the next starts within this line. Expected %s values for each, so one is missing or extra"
              .formatted(steps.length));
    }
    if (!puzzle.isBoard(steps)) {
      throw bad(firstLine, puzzle.whyNotAState());
    }
    lastStateLine = valueLine;
    lastWasBoard = board;
    return puzzle.state(steps);
  }

  /** Passes the symbol that the word is, or starts with. */
  private int steps(String word) throws IOException {
    int steps = symbols.indexOf(word);
    for (int i = 0; i < symbols.size() && steps < 0 && joinable; i++) {
      if (word.regionMatches(!caseMatters, 0, symbols.get(i), 0, symbols.get(i).length())) {
        in.pass(symbols.get(i).length());
        return i;
      }
    }
    if (steps < 0 && word.matches("[+-]?\\d{1,18}")) {
      steps = symbols.indexOf(Long.toString(Long.parseLong(word)));
    }
    if (steps < 0) {
      throw unexpected(Text.list(symbols, "or"), hint.apply(word));
    }
    in.pass(word.length());
    return steps;
  }

  private BadInputException unexpected(String expected, String more) throws IOException {
    String word = in.word(MAX_WORD_LENGTH);
    boolean misread = word.contains("\0") || word.contains("\uFFFD");
    return bad(
        in.line(),
        "found %s, expected %s%s"
            .formatted(
                word.isEmpty() ? "the end" : Text.quote(word),
                expected,
                misread ? ". Save the file as UTF-8 text" : more));
  }

  private BadInputException bad(long at, String problem) {
    return new BadInputException("%s, line %s: %s.".formatted(source, at, problem));
  }
}
