package clocksaudit.program.project;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * The text of a source, as far as it takes to tell what the source needs. It is read only when
 * asked for.
 */
final class Code {
  private static final int MAX_SEARCHED_BYTES = 1 << 20;

  private static final Pattern NOTHING = Pattern.compile("\\A");
  private static final Pattern TEST_FRAMEWORK =
      Pattern.compile(
          "(?m)^ *+(?:import|from|#include) (?:static )?[<\"]?(org\\.junit|unittest|pytest|gtest/|catch2/)");

  final SourceFile file;
  private final Map<Pattern, Set<String>> matches = new HashMap<>();
  private final Map<Pattern, String> stripped = new HashMap<>();

  Code(SourceFile file) {
    this.file = file;
  }

  /** The text with a space for each comment and literal, as the pattern finds them. */
  String without(Pattern notCode) {
    return stripped.computeIfAbsent(
        notCode,
        pattern -> {
          try (InputStream in = Files.newInputStream(file.content())) {
            return pattern
                .matcher(
                    new String(in.readNBytes(MAX_SEARCHED_BYTES), UTF_8).replace('\uFEFF', ' '))
                .replaceAll(" ");
          } catch (IOException e) {
            throw new UncheckedIOException(e);
          }
        });
  }

  /**
   * The first group of each match. A pattern must always be used with the same text, since the
   * result is kept.
   */
  Set<String> find(Pattern pattern, Supplier<String> text) {
    return matches.computeIfAbsent(
        pattern,
        key ->
            key.matcher(text.get())
                .results()
                .map(match -> match.group(1))
                .collect(Collectors.toCollection(LinkedHashSet::new)));
  }

  boolean usesATestFramework() {
    return !find(TEST_FRAMEWORK, () -> without(NOTHING)).isEmpty();
  }

  /** The code with nothing between any braces. */
  static String topLevel(String code) {
    StringBuilder top = new StringBuilder();
    int depth = 0;
    for (int i = 0; i < code.length(); i++) {
      char c = code.charAt(i);
      depth = c == '}' ? Math.max(0, depth - 1) : depth;
      if (depth == 0) {
        top.append(c);
      }
      depth += c == '{' ? 1 : 0;
    }
    return top.toString();
  }
}
