package clocksaudit.program.project;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A file or a folder, on disk or in a zip. */
public sealed interface Entry {
  /** Its name in its folder. */
  String name();

  /** Its whole path as the user would write it, with a zip as a folder. */
  String label();

  Entry renamed(String other);

  /** Opens or lists something, only when it is needed. */
  interface Lazy<T> {
    T get() throws IOException;
  }

  /** A file. If it is in a zip, it has no path on disk. */
  record File(String name, String label, @Nullable Path onDisk, Lazy<InputStream> content)
      implements Entry {
    @Override
    public Entry renamed(String other) {
      return new File(other, label, onDisk, content);
    }

    public boolean isZip() {
      return name.toLowerCase(Locale.ROOT).endsWith(".zip");
    }
  }

  record Folder(String name, String label, Lazy<List<Entry>> entries) implements Entry {
    @Override
    public Entry renamed(String other) {
      return new Folder(other, label, entries);
    }
  }

  /** Something that cannot be read, or must not be. */
  record Unusable(String name, String label, String reason) implements Entry {
    @Override
    public Entry renamed(String other) {
      return new Unusable(other, label, reason);
    }
  }

  /** What the user named, which may itself be a link. */
  static Entry of(Path path) {
    String label = label(path);
    String name = label.substring(label.lastIndexOf('/') + 1);
    if (Files.isReadable(path) && Files.isDirectory(path)) {
      return new Folder(
          name,
          label,
          () -> {
            try (Stream<Path> entries = Files.list(path)) {
              return entries.sorted().map(Entry::unlessLink).toList();
            }
          });
    }
    return Files.isReadable(path) && Files.isRegularFile(path)
        ? new File(name, label, path, () -> Files.newInputStream(path))
        : new Unusable(name, label, "it cannot be read");
  }

  /** A link could lead to any file of the user's, which a compiler would then quote. */
  private static Entry unlessLink(Path path) {
    Entry entry = of(path);
    return Files.isSymbolicLink(path)
        ? new Unusable(entry.name(), entry.label(), "it is a link")
        : entry;
  }

  /** The path as text. A name in it that is not UTF-8 is spelt as in a URI, such as %D5%C5.c. */
  private static String label(Path path) {
    Path parent = path.getParent();
    if (!path.toString().contains("\uFFFD")) {
      return path.toString();
    }
    String name = String.valueOf(path.getFileName());
    return (parent == null ? "" : label(parent) + "/")
        + (name.contains("\uFFFD")
            ? path.toUri().getRawPath().replaceAll("/$", "").replaceAll(".*/", "")
            : name);
  }

  /** Whether a system or a file manager made it, and not a person. */
  default boolean isHidden() {
    return name().matches("(?si)\\..*|__MACOSX|Thumbs\\.db|desktop\\.ini");
  }

  /** Where two entries have one name, neither can be trusted to be the right one. */
  static List<Entry> withDuplicatesMarked(List<Entry> entries) {
    Map<String, Entry> byName = new TreeMap<>();
    entries.forEach(
        entry ->
            byName.merge(
                entry.name(),
                entry,
                (first, second) ->
                    new Unusable(first.name(), first.label(), "two files have this name")));
    return List.copyOf(byName.values());
  }
}
