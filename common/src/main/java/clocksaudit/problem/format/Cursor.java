package clocksaudit.problem.format;

import java.io.IOException;
import java.io.Reader;
import java.util.function.IntPredicate;

/** A place in text that people wrote, with a look ahead and the number of its line. */
final class Cursor {
  private final Reader in;
  private final IntPredicate isSeparator;
  private final StringBuilder ahead = new StringBuilder();
  private int previous;
  private long line = 1;

  Cursor(Reader in, IntPredicate isSeparator) {
    this.in = in;
    this.isSeparator = isSeparator;
  }

  long line() {
    return line;
  }

  /** The character this far on, or -1 past the end. */
  private int peek(int offset) throws IOException {
    while (ahead.length() <= offset) {
      int c = in.read();
      if (c < 0) {
        return -1;
      }
      ahead.append((char) c);
    }
    return ahead.charAt(offset);
  }

  void pass(int count) {
    for (int i = 0; i < count; i++) {
      char c = ahead.charAt(i);
      line += c == '\r' || (c == '\n' && previous != '\r') ? 1 : 0;
      previous = c;
    }
    ahead.delete(0, count);
  }

  /**
   * Passes any separators, and gives the start of the word after them, which is empty at the end.
   */
  String word(int most) throws IOException {
    while (peek(0) >= 0 && isSeparator.test(peek(0))) {
      pass(1);
    }
    int length = 0;
    while (length < most && peek(length) >= 0 && !isSeparator.test(peek(length))) {
      length++;
    }
    return ahead.substring(0, length);
  }

  /** Whether all that is left is this text, whatever its separators and letter case. */
  boolean endsWith(String text) throws IOException {
    int offset = 0;
    for (int i = 0; i <= text.length(); i++) {
      if (i < text.length() && isSeparator.test(text.charAt(i))) {
        continue;
      }
      while (peek(offset) >= 0 && isSeparator.test(peek(offset))) {
        offset++;
      }
      if (i < text.length()
          && Character.toLowerCase(peek(offset++)) != Character.toLowerCase(text.charAt(i))) {
        return false;
      }
    }
    return peek(offset) < 0;
  }
}
