package clocksaudit.problem.format;

import clocksaudit.text.Text;
import clocksaudit.text.TomlFile;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Fixed text with placeholders, as a problem file writes them: {@code PUZZLE #{number}}. */
record Template(List<Part> parts) implements Serializable {
  private static final Pattern PART =
      Pattern.compile("\\{([A-Za-z]+)}|(\\s+)|(?:(?!\\{[A-Za-z]+})\\S)");

  /** What a part is. All but the first two are placeholders. */
  enum Type {
    TEXT,
    SPACE,
    CASES,
    NUMBER,
    BOARD,
    LINE,
    COUNT,
    MOVES,
    GRID,
    CELLS;

    @Override
    public String toString() {
      return "{" + name().toLowerCase(Locale.ROOT) + "}";
    }
  }

  /** A placeholder, a run of white space, or one other character. */
  record Part(Type type, String text) implements Serializable {
    long lineEnds() {
      return text.chars().filter(c -> c == '\n').count();
    }
  }

  /** Refuses a placeholder other than these. */
  static Template read(TomlFile table, String key, String otherwise, Type... allowed) {
    List<Part> parts = new ArrayList<>();
    for (Matcher part = PART.matcher(table.text(key, otherwise)); part.find(); ) {
      String text = part.group();
      if (part.group(1) == null) {
        parts.add(new Part(part.group(2) == null ? Type.TEXT : Type.SPACE, text));
      } else {
        Type type =
            Stream.of(allowed)
                .filter(each -> each.toString().equalsIgnoreCase(text))
                .findFirst()
                .orElseThrow(
                    () ->
                        table.bad(
                            key,
                            "'%s' has %s, where %s is allowed"
                                .formatted(
                                    key,
                                    Text.brief(text, 40),
                                    allowed.length == 0
                                        ? "no placeholder"
                                        : Text.list(List.of(allowed), "or"))));
        parts.add(new Part(type, ""));
      }
    }
    return new Template(List.copyOf(parts));
  }

  long count(Type... types) {
    return parts.stream().filter(part -> List.of(types).contains(part.type)).count();
  }

  /** Where the first such part is, or -1. */
  int indexOf(Type type) {
    return parts.stream().map(Part::type).toList().indexOf(type);
  }

  /** The part at an index, with empty text beyond either end. */
  Part at(int index) {
    return index >= 0 && index < parts.size() ? parts.get(index) : new Part(Type.TEXT, "");
  }

  boolean isBlank() {
    return count(Type.SPACE) == parts.size();
  }

  String fill(Function<Type, String> values) {
    StringBuilder text = new StringBuilder();
    parts.forEach(part -> text.append(part.text.isEmpty() ? values.apply(part.type) : part.text));
    return text.toString();
  }

  /** For a template whose only placeholder is a number. */
  String fill(long number) {
    return fill(type -> Long.toString(number));
  }
}
