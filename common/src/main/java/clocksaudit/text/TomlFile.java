package clocksaudit.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.tomlj.Toml;
import org.tomlj.TomlArray;
import org.tomlj.TomlParseError;
import org.tomlj.TomlParseResult;
import org.tomlj.TomlPosition;
import org.tomlj.TomlTable;

/** A table of a user's TOML file. Every refusal names the file, and the line where there is one. */
public final class TomlFile {
  private static final int MAX_BYTES = 1 << 20;

  private final String file;
  private final String heading;
  private final TomlTable table;

  private TomlFile(String file, String heading, TomlTable table) {
    this.heading = heading;
    this.file = file;
    this.table = table;
  }

  /** The text of a file that is small enough to be TOML that someone wrote. */
  public static String read(Path file) throws IOException {
    try (InputStream in = Files.newInputStream(file)) {
      byte[] bytes = in.readNBytes(MAX_BYTES + 1);
      if (bytes.length > MAX_BYTES) {
        throw new BadInputException(file + ": the file is larger than the limit of 1 MiB.");
      }
      return new String(bytes, UTF_8);
    }
  }

  public static TomlFile parse(String file, String text) {
    if (text.indexOf('\0') >= 0) {
      throw new BadInputException(file + ": this is not UTF-8 text. Save the file as UTF-8.");
    }
    TomlParseResult toml = Toml.parse(text.startsWith("\uFEFF") ? text.substring(1) : text);
    if (toml.hasErrors()) {
      TomlParseError error = toml.errors().get(0);
      throw new BadInputException(
          "%s, line %s: this is not valid TOML: %s."
              .formatted(file, error.position().line(), Text.reason(error)));
    }
    return new TomlFile(file, "", toml);
  }

  public Set<String> keys() {
    return table.keySet();
  }

  /** Refuses any other key. */
  public TomlFile allowing(String... keys) {
    for (String key : keys()) {
      if (!List.of(keys).contains(key)) {
        throw bad(
            key,
            "unknown key %s. The keys are %s"
                .formatted(Text.quote(key), Text.list(List.of(keys), "and")));
      }
    }
    return this;
  }

  public boolean has(String key) {
    return keys().contains(key);
  }

  public Object value(String key) {
    Object value = table.get(List.of(key));
    if (value == null) {
      throw bad(
          key,
          "the key '%s' is missing%s"
              .formatted(key, heading.isEmpty() ? "" : " under [" + Text.printable(heading) + "]"));
    }
    return value;
  }

  /** A table that is left out is empty. */
  public TomlFile table(String key) {
    if ((has(key) ? value(key) : Toml.parse("")) instanceof TomlTable inner) {
      return new TomlFile(file, heading.isEmpty() ? key : heading + "." + key, inner);
    }
    throw bad(key, "'%s' must be a table, under the heading [%1$s]".formatted(key));
  }

  /** Text that is not blank. */
  public String name(String key) {
    if (value(key) instanceof String name && !name.isBlank()) {
      return name;
    }
    throw bad(key, "'%s' must be some text in quotes".formatted(key));
  }

  /** Any text, with its line ends as line feeds. */
  public String text(String key, String otherwise) {
    if ((has(key) ? value(key) : otherwise) instanceof String text) {
      return text.replace("\r\n", "\n");
    }
    throw bad(key, "'%s' must be text in quotes".formatted(key));
  }

  /** One of these words, in any letter case. The first is the default. */
  public String choice(String key, List<String> words) {
    return among(key, text(key, words.get(0)), words);
  }

  /** Refuses a value of this key that is not one of the words. */
  public String among(String key, String value, List<String> words) {
    String word = value.strip().toLowerCase(Locale.ROOT);
    if (!words.contains(word)) {
      throw bad(
          key,
          "'%s' has %s, where %s is allowed"
              .formatted(
                  key,
                  Text.quote(value),
                  Text.list(words.stream().map(allowed -> '"' + allowed + '"').toList(), "or")));
    }
    return word;
  }

  public boolean flag(String key, boolean otherwise) {
    if ((has(key) ? value(key) : otherwise) instanceof Boolean flag) {
      return flag;
    }
    throw bad(
        key, "'%s' must be true or false, in small letters and without quotes".formatted(key));
  }

  public int number(String key, int least, int most) {
    if (value(key) instanceof Long number && number >= least && number <= most) {
      return number.intValue();
    }
    throw bad(
        key,
        "'%s' must be a whole number from %s to %s, without quotes".formatted(key, least, most));
  }

  public List<Object> list(String key) {
    if (value(key) instanceof TomlArray array) {
      return array.toList();
    }
    throw bad(key, "'%s' must be a list in square brackets".formatted(key));
  }

  public List<String> texts(String key, List<String> otherwise) {
    List<?> items = has(key) ? list(key) : otherwise;
    if (!items.stream().allMatch(String.class::isInstance)) {
      throw bad(key, "each item of '%s' must be text in quotes".formatted(key));
    }
    return items.stream().map(String.class::cast).toList();
  }

  public BadInputException bad(String key, String problem) {
    TomlPosition position = table.inputPositionOf(List.of(key));
    return new BadInputException(
        file + (position == null ? "" : ", line " + position.line()) + ": " + problem + ".");
  }
}
