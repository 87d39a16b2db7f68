package clocksaudit.text;

import static java.util.stream.Collectors.joining;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Turns numbers and other people's text into text that is safe to show. */
public final class Text {
  private static final int QUOTED_LENGTH = 60;
  private static final int PLAIN_LENGTH = 40;
  private static final int REASON_LENGTH = 400;

  /** Invisible, but part of ordinary words in some scripts, and of emoji. */
  private static final String JOINERS = "\u200c\u200d";

  private static final Pattern WIDE =
      Pattern.compile(
          "[\\p{IsHan}\\x{3000}-\\x{30ff}\\x{1100}-\\x{115f}\\x{ac00}-\\x{d7a3}\\x{ff01}-\\x{ff60}\\x{1f300}-\\x{1faff}]");

  private Text() {}

  /** One line in which control and invisible characters are spelt out, so they can do nothing. */
  public static String printable(String text) {
    StringBuilder line = new StringBuilder();
    text.codePoints().forEach(c -> line.append(printable(c)));
    return line.toString();
  }

  private static String printable(int c) {
    if (JOINERS.indexOf(c) >= 0) {
      return Character.toString(c);
    }
    // XML forbids the last two characters of the basic plane.
    return switch (c == 0xfffe || c == 0xffff ? Character.CONTROL : Character.getType(c)) {
      case Character.CONTROL,
          Character.FORMAT,
          Character.SURROGATE,
          Character.LINE_SEPARATOR,
          Character.PARAGRAPH_SEPARATOR ->
          c == '\n' ? "\\n" : String.format(c <= 0xff ? "\\x%02x" : "\\u%04x", c);
      default -> Character.toString(c);
    };
  }

  /** Someone else's text in printable lines. */
  public static List<String> lines(String text) {
    return text.lines().map(line -> printable(line.replace("\t", "    "))).toList();
  }

  /**
   * Someone else's text in printable lines, broken at spaces so that they fit a width where they
   * can.
   */
  public static List<String> wrap(String text, int width) {
    return lines(text).stream()
        .flatMap(
            line ->
                Pattern.compile("(.{1," + width + "}|\\S+)(?: +|$)")
                    .matcher(line)
                    .results()
                    .map(part -> part.group(1)))
        .toList();
  }

  /**
   * How many columns a terminal gives the text. East Asian characters and emoji take two, and
   * accents none.
   */
  public static int width(String text) {
    return text.codePoints()
        .map(
            c ->
                Character.getType(c) == Character.NON_SPACING_MARK
                    ? 0
                    : WIDE.matcher(Character.toString(c)).matches() ? 2 : 1)
        .sum();
  }

  /** The start of the text, never splitting a character. */
  public static String head(String text, int length) {
    if (text.length() <= length) {
      return text;
    }
    return text.substring(0, Character.isLowSurrogate(text.charAt(length)) ? length - 1 : length);
  }

  /** The start of the text as a printable line, with dots where it goes on. */
  public static String brief(String text, int length) {
    String line = printable(head(text, length + 1));
    return line.length() <= length ? line : head(line, length) + "...";
  }

  /** White space of any sort, or a byte-order mark. */
  public static boolean isSpace(int c) {
    return Character.isWhitespace(c) || Character.isSpaceChar(c) || c == '\uFEFF';
  }

  /** The text without any {@link #isSpace space} at its ends. */
  public static String trim(CharSequence text) {
    int start = 0;
    int end = text.length();
    while (start < end && isSpace(text.charAt(start))) {
      start++;
    }
    while (start < end && isSpace(text.charAt(end - 1))) {
      end--;
    }
    return text.subSequence(start, end).toString();
  }

  /** A share that reads as 0% or 100% only when it is just that. */
  public static String percent(long part, long whole) {
    long rounded = Math.round(100.0 * part / whole);
    if (rounded == 0 && part > 0) {
      return "<1%";
    }
    return rounded == 100 && part < whole ? ">99%" : rounded + "%";
  }

  /** A number with up to this many decimals. */
  public static String decimal(double number, int decimals) {
    return BigDecimal.valueOf(number)
        .setScale(decimals, RoundingMode.HALF_UP)
        .stripTrailingZeros()
        .toPlainString();
  }

  public static String duration(long millis) {
    long seconds = millis / 1000;
    if (seconds < 100) {
      return millis < 1000 ? millis + " ms" : decimal(millis / 1000.0, seconds < 10 ? 1 : 0) + " s";
    }
    return seconds < 3600
        ? seconds / 60 + " min " + seconds % 60 + " s"
        : seconds / 3600 + " h " + seconds / 60 % 60 + " min";
  }

  /** The name itself or, if that is taken, the name with the first free number after it. */
  public static String unique(String name, Predicate<String> isTaken) {
    String free = name;
    for (int copy = 2; isTaken.test(free); copy++) {
      free = name + " (" + copy + ")";
    }
    return free;
  }

  public static String quote(String text) {
    return "'" + brief(text, QUOTED_LENGTH) + "'";
  }

  public static String count(long number) {
    return String.format(Locale.ROOT, "%,d", number);
  }

  /** A count with its noun: "1 state", "2 states", "2 mismatches". */
  public static String count(long number, String noun) {
    return count(number) + " " + noun + (number == 1 ? "" : noun.endsWith("ch") ? "es" : "s");
  }

  /** A list as people write it: "a, b or c". */
  public static String list(List<?> items, String conjunction) {
    List<String> words = items.stream().map(Object::toString).toList();
    int last = words.size() - 1;
    return last == 0
        ? words.get(0)
        : String.join(", ", words.subList(0, last)) + " " + conjunction + " " + words.get(last);
  }

  /** A grid of values, right-aligned and indented. */
  public static List<String> grid(List<String> values, int columns) {
    int width = values.stream().mapToInt(String::length).max().orElse(0);
    return IntStream.range(0, values.size() / columns)
        .mapToObj(
            row ->
                values.subList(row * columns, (row + 1) * columns).stream()
                    .map(value -> " ".repeat(width - value.length()) + value)
                    .collect(joining(" ", "  ", "")))
        .toList();
  }

  /** Arguments, quoted as a shell needs them. */
  public static String command(List<String> words) {
    return words.stream()
        .map(
            word ->
                word.matches("[\\p{L}\\p{N}_./:=+,@%-]+")
                    ? word
                    : "'" + word.replace("'", "'\\''") + "'")
        .collect(joining(" "));
  }

  /** The start and the end of a text that is too long. */
  public static String ends(String text, int length) {
    if (text.length() <= length) {
      return text;
    }
    String start = head(text, length / 2);
    return start + "\n...\n" + text.substring(head(text, text.length() - length / 2).length());
  }

  /**
   * The start of a name with nothing but letters, digits and hyphens, so that it can go in a path.
   */
  public static String plain(String name) {
    return head(name, PLAIN_LENGTH).replaceAll("[^A-Za-z0-9]+", "-").replaceAll("^-|-$", "");
  }

  /** Why something failed: the first line of the deepest cause, brief and without its full stop. */
  public static String reason(Throwable failure) {
    Throwable root = failure;
    while (root.getCause() != null) {
      root = root.getCause();
    }
    if (root instanceof NoSuchFileException) {
      return "no such file";
    }
    if (root instanceof AccessDeniedException) {
      return "permission denied";
    }
    String message = Objects.requireNonNullElse(root.getMessage(), root.toString());
    String line = message.strip().lines().findFirst().orElse(root.toString());
    return brief(line.replaceFirst("\\.$", ""), REASON_LENGTH);
  }
}
