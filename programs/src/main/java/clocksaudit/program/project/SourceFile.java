package clocksaudit.program.project;

import java.nio.file.Path;
import java.util.List;
import java.util.Locale;

/**
 * A source or a header.
 *
 * @param label its whole path as the user would write it
 * @param path the names of the folders above it and its own, from the top of what was handed in
 * @param content where its bytes are on disk
 */
public record SourceFile(String label, List<String> path, Path content) {
  public String name() {
    return path.get(path.size() - 1);
  }

  List<String> folder() {
    return path.subList(0, path.size() - 1);
  }

  /** In lower case, without its dot. */
  String extension() {
    return name().substring(name().lastIndexOf('.') + 1).toLowerCase(Locale.ROOT);
  }

  String stem() {
    return name().substring(0, Math.max(0, name().lastIndexOf('.')));
  }

  /** Such as test_row.py, row_tests.c, RowTest.java or Tester.java. */
  boolean isNamedAsATest() {
    return stem().matches("(?s)[Tt]est(s|er)?([-_ A-Z\\d].*)?|.*([-_ ]t|T)est(s|er)?");
  }

  /** Whether a file of this name can only be included by a source. */
  static boolean isHeader(String name) {
    return name.matches("(?si).*\\.(h|hh|hpp|hxx|inc|inl|ipp|tpp)");
  }
}
