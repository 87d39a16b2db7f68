package clocksaudit.program.project;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import clocksaudit.program.language.Languages;
import clocksaudit.text.Sha256;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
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

  /** Larger files cannot be built. */
  private static final int MAX_COMPARED_BYTES = 16 << 20;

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

  /** Whether this is its name, or the end of its path, in any letter case. */
  public boolean isCalled(String nameOrPath) {
    return ("/" + joinedPath())
        .toLowerCase(Locale.ROOT)
        .endsWith("/" + nameOrPath.toLowerCase(Locale.ROOT));
  }

  boolean isNamedMain() {
    return stem().matches("(?i)main|__main__");
  }

  /** The hash of its bytes, whatever its line ends and with or without a byte-order mark. */
  public String contentHash() {
    try (InputStream in = Files.newInputStream(content)) {
      String bytes = new String(in.readNBytes(MAX_COMPARED_BYTES), ISO_8859_1);
      return Sha256.of(bytes.replaceAll("^\u00ef\u00bb\u00bf|\r", "").stripTrailing());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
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

  /** Whether it is a source or a header, and not data. */
  public boolean isCode(Languages languages) {
    return languages.isSource(name()) || isHeader(name());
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
