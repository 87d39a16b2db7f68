package clocksaudit.problem.format;

import java.util.Arrays;

/** Says where the white space of an output differs from what an exact judge requires. */
final class WhiteSpace {
  private WhiteSpace() {}

  /** The two texts must have the same tokens, and must differ. */
  static String firstDifference(String expected, String actual) {
    int at = Arrays.mismatch(expected.toCharArray(), actual.toCharArray());
    String before = actual.substring(0, at);
    String line = "line " + (before.chars().filter(c -> c == '\n').count() + 1);
    boolean atLineStart = at == 0 || before.endsWith("\n");
    int lineEnd = actual.indexOf('\n', at);
    String rest = actual.substring(at, lineEnd < 0 ? actual.length() : lineEnd);
    if (at == actual.length()) {
      return atLineStart ? "an empty line is missing at the end" : line + " has no line end";
    }
    if (rest.isEmpty()) {
      return atLineStart ? line + " is an extra empty line" : line + " ends too early";
    }
    if (rest.isBlank()) {
      return "%s ends in %s%s"
          .formatted(line, name(rest.charAt(0)), lineEnd < 0 ? " and has no line end" : "");
    }
    if (expected.startsWith("\n", at)) {
      return atLineStart ? line + " should be empty" : line + " goes on where it should end";
    }
    return Character.isWhitespace(rest.charAt(0))
        ? "%s has %s that does not belong there".formatted(line, name(rest.charAt(0)))
        : line + " lacks a space";
  }

  private static String name(char space) {
    return switch (space) {
      case ' ' -> "a space";
      case '\t' -> "a tab";
      case '\r' -> "a carriage return";
      default -> "a control character";
    };
  }
}
