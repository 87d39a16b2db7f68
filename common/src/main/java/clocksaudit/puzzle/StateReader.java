package clocksaudit.puzzle;

import clocksaudit.message.BadInputException;
import clocksaudit.message.Text;
import java.io.IOException;
import java.io.Reader;
import java.util.List;
import java.util.OptionalInt;

/** Reads states as people write them, in whatever lines and with whatever separators. */
public final class StateReader {
  private static final int MAX_TOKEN_LENGTH = 64;

  private final Puzzle puzzle;
  private final Notation notation;
  private final List<Integer> allowed;
  private final String source;
  private final Reader in;
  private final StringBuilder token = new StringBuilder();
  private int previous;
  private long line = 1;
  private long tokenLine;
  private long lastStateLine;
  private boolean lastWasBoard;

  /** The source names the input in messages. */
  public StateReader(Puzzle puzzle, Notation notation, String source, Reader in) {
    this.puzzle = puzzle;
    this.notation = notation;
    this.allowed = notation.allowed(puzzle);
    this.source = source;
    this.in = in;
  }

  /** The next state, or none once the input has ended after at least one. */
  public OptionalInt next() throws IOException {
    int state = 0;
    long firstLine = 0;
    for (int dial = 0; dial < puzzle.dials(); dial++) {
      if (!readToken()) {
        if (dial == 0 && lastStateLine > 0) {
          return OptionalInt.empty();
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
    return OptionalInt.of(state);
  }

  private int steps() {
    String text = token.toString();
    int steps = indexIn(allowed, text);
    if (steps < 0) {
      throw bad(
          tokenLine,
          "found %s, expected %s (%s)%s"
              .formatted(Text.quote(text), Text.list(allowed, "or"), notation, hint(text)));
    }
    return steps;
  }

  private String hint(String text) {
    if (text.contains("\0") || text.contains("\uFFFD")) {
      return ". Save the file as UTF-8 text";
    }
    Notation other = notation.other();
    return indexIn(other.allowed(puzzle), text) < 0
        ? ""
        : ". If the values are %s, use --notation %s".formatted(other, other);
  }

  private static int indexIn(List<Integer> values, String text) {
    try {
      return text.length() > MAX_TOKEN_LENGTH ? -1 : values.indexOf(Integer.parseInt(text));
    } catch (NumberFormatException notANumber) {
      return -1;
    }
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
