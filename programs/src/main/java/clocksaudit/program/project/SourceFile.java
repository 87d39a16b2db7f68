package clocksaudit.program.project;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.regex.Pattern;

/**
 * A source, or another file that a source may include.
 *
 * @param label its whole path as the user would write it
 * @param path the names of the folders above it and its own, from the top of what was handed in
 * @param content where its bytes are on disk
 */
public record SourceFile(String label, List<String> path, Path content) {
  static final int MAX_SEARCHED_BYTES = 1 << 20;

  /** Such as test_row, row_tests, RowTest or Tester. */
  private static final Pattern TEST =
      Pattern.compile("(?s)[Tt]est(s|er|ing)?([-_ A-Z\\d].*)?|.*([-_ ]t|T)est(s|er)?");

  public String name() {
    return path.get(path.size() - 1);
  }

  public List<String> folder() {
    return path.subList(0, path.size() - 1);
  }

  public String joinedPath() {
    return String.join("/", path);
  }

  public String stem() {
    return name().replaceFirst("\\.[^.]*$", "");
  }

  /** The start of its text, which is enough to tell what kind of file it is. */
  String text() {
    try (InputStream in = Files.newInputStream(content)) {
      return new String(in.readNBytes(MAX_SEARCHED_BYTES), UTF_8).replace('\uFEFF', ' ');
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Whether it is named as a test, or lies in a folder of tests. */
  public boolean looksLikeATest() {
    return TEST.matcher(stem()).matches()
        || folder().stream().anyMatch(name -> name.matches("(?i)(unit_?)?test(s|ing)?"));
  }

  /** Whether it only describes a package. Such a file is never a program. */
  public boolean describesAPackage() {
    return List.of("__init__.py", "package-info.java", "module-info.java").contains(name());
  }

  /** Whether a file of this name can only be included by a source. */
  public static boolean isHeader(String name) {
    return name.matches("(?si).*\\.(h|hh|hpp|hxx|inc|inl|ipp|tpp)");
  }

  /** The deepest folder that holds all of these files, of which there is at least one. */
  public static List<String> commonFolder(Collection<SourceFile> files) {
    return files.stream().map(SourceFile::folder).reduce(SourceFile::commonStart).orElseThrow();
  }

  private static List<String> commonStart(List<String> one, List<String> other) {
    int length = 0;
    while (length < Math.min(one.size(), other.size())
        && one.get(length).equals(other.get(length))) {
      length++;
    }
    return one.subList(0, length);
  }

  /** How closely another file is related to this one. Those in its own folder are closest. */
  public int closeness(SourceFile other) {
    return folder().equals(other.folder())
        ? Integer.MAX_VALUE
        : commonStart(folder(), other.folder()).size();
  }
}
