package clocksaudit.problem;

import clocksaudit.message.BadInputException;
import clocksaudit.message.Text;
import clocksaudit.puzzle.Puzzle;
import java.io.IOException;
import java.io.Reader;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.UnaryOperator;

/** Reads states as people write them, in whatever lines and with whatever separators. */
public final class StateReader {
  private static final int MAX_TOKEN_LENGTH = 64;

  private final Puzzle puzzle;
  private final List<String> symbols;
  private final UnaryOperator<String> hint;
  private final String source;
  private final Reader in;
  private final StringBuilder token = new StringBuilder();
  private int previous;
  private long line = 1;
  private long tokenLine;
  private long count;
  private long lastStateLine;
  private boolean lastWasBoard;

  /**
   * Starts at the beginning of the input.
   *
   * @param source names the input in messages
   * @param hint gives words to add to the refusal of a value
   */
  public StateReader(Problem problem, String source, Reader in, UnaryOperator<String> hint) {
    this.puzzle = problem.puzzle();
    this.symbols = problem.format().symbols();
    this.hint = hint;
    this.source = source;
    this.in = in;
  }

  /** The next state, or none once the input has ended after at least one. */
  public OptionalLong next() throws IOException {
    long state = 0;
    long firstLine = 0;
    for (int dial = 0; dial < puzzle.dials(); dial++) {
      if (!readToken()) {
        if (dial == 0 && lastStateLine > 0) {
          return OptionalLong.empty();
        }
        throw bad(
            tokenLine,
            "the input ends after %s. Expected %d for a state"
                .formatted(Text.count(dial, "value"), puzzle.dials()));
      }
      state = state * puzzle.faceCount() + steps();
      if (dial == 0) {
        firstLine = tokenLine;
      }
    }
    // A short line and a long one add up, and would be solved as states that nobody wrote.
    boolean board = tokenLine != firstLine;
    if (firstLine == lastStateLine && (board || lastWasBoard)) {
      throw bad(
          firstLine,
          "one state ends and the next starts within this line. Expected %d values for each, so one is missing or extra"
              .formatted(puzzle.dials()));
    }
    lastStateLine = tokenLine;
    lastWasBoard = board;
    count++;
    return OptionalLong.of(state);
  }

  /** How many states have been read. */
  public long count() {
    return count;
  }

  private int steps() {
    String text = token.toString();
    int steps = symbols.indexOf(text);
    if (steps < 0 && text.matches("[+-]?\\d{1,18}")) {
      steps = symbols.indexOf(Long.toString(Long.parseLong(text)));
    }
    if (steps < 0) {
      boolean misread = text.contains("\0") || text.contains("\uFFFD");
      throw bad(
          tokenLine,
          "found %s, expected %s%s"
              .formatted(
                  Text.quote(text),
                  Text.list(symbols, "or"),
                  misread ? ". Save the file as UTF-8 text" : hint.apply(text)));
    }
    return steps;
  }

  private boolean readToken() throws IOException {
    token.setLength(0);
    while (token.length() <= MAX_TOKEN_LENGTH) {
      int c = in.read();
      if (c == '\r' || (c == '\n' && previous != '\r')) {
        line++;
      }
      previous = c;
      if (c >= 0 && !isSeparator(c)) {
        tokenLine = line;
        token.append((char) c);
      } else if (c < 0 || !token.isEmpty()) {
        break;
      }
    }
    return !token.isEmpty();
  }

  private static boolean isSeparator(int c) {
    return c == ',' || c == ';' || Text.isSpace(c);
  }

  private BadInputException bad(long at, String problem) {
    return new BadInputException("%s, line %d: %s.".formatted(source, Math.max(1, at), problem));
  }
}
