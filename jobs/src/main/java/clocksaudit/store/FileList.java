package clocksaudit.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import clocksaudit.text.Text;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.CRC32;
import org.apache.hadoop.fs.FileStatus;
import org.jspecify.annotations.Nullable;

/** The list of a report's files, which tells what the report wrote from all else. */
public final class FileList {
  static final String SUCCESS = "_SUCCESS";
  static final String NAME = "_FILES";

  private static final int MAX_LIST_BYTES = 64 << 20;

  /**
   * Tables can be too large to read through the driver, and their pages have checksums of their
   * own.
   */
  private static final int MAX_CHECKSUMMED_BYTES = 1 << 20;

  private static final Pattern LINE = Pattern.compile("(\\d+ [0-9a-f]{8}) ([^\n]+)\n");

  /** What file managers and file systems leave in any folder, and our own drafts. */
  private static final Pattern IGNORED =
      Pattern.compile(
          "(?i)\\.DS_Store|\\._.*|Thumbs\\.db|desktop\\.ini|\\.directory|lost\\+found|\\.Trash.*|\\.fseventsd|\\.Spotlight-V100|\\.clocks-audit-.*");

  private FileList() {}

  static boolean isIgnored(String name) {
    return IGNORED.matcher(name).matches();
  }

  static boolean isTableFile(String name) {
    return name.matches("[^._].*\\.parquet");
  }

  /** Lists what is there, and marks the report whole. */
  public static void writeFor(HadoopFolder report) throws IOException {
    StringBuilder list = new StringBuilder();
    for (Map.Entry<String, FileStatus> file : found(report, folder -> true).entrySet()) {
      list.append(fingerprint(report, file.getKey(), file.getValue()) + " " + file.getKey() + "\n");
    }
    report.write(NAME, list + "0 00000000 " + SUCCESS + "\n");
    report.write(SUCCESS, "");
  }

  /** Something in the folder that the report did not write, or that has changed since. */
  static Optional<String> foreign(HadoopFolder report) throws IOException {
    NavigableMap<String, String> listed = listed(report);
    for (Map.Entry<String, FileStatus> file :
        found(report, folder -> holds(listed, folder)).entrySet()) {
      String name = file.getKey();
      if (name.equals(NAME)
          ? listed.isEmpty()
          : !matches(report, name, file.getValue(), listed.get(name))) {
        return Optional.of(name);
      }
    }
    return Optional.empty();
  }

  /** What is wrong with a report: a file that is gone or has changed, or one more in a table. */
  public static Optional<String> damage(HadoopFolder report) throws IOException {
    NavigableMap<String, String> listed = listed(report);
    Map<String, FileStatus> found = found(report, folder -> holds(listed, folder));
    for (String name : listed.isEmpty() ? Set.of(NAME) : listed.keySet()) {
      if (!matches(report, name, found.get(name), listed.get(name))) {
        return Optional.of(Text.quote(name) + " is missing or has changed");
      }
    }
    return found.keySet().stream()
        .filter(name -> name.contains("/") && !listed.containsKey(name))
        .filter(name -> isTableFile(name.substring(name.lastIndexOf('/') + 1)))
        .map(name -> Text.quote(name) + " was added to a table")
        .findFirst();
  }

  static String text(HadoopFolder report) throws IOException {
    return new String(report.read(NAME, MAX_LIST_BYTES), UTF_8);
  }

  private static boolean holds(NavigableMap<String, String> listed, String folder) {
    return requireNonNullElse(listed.ceilingKey(folder + "/"), "").startsWith(folder + "/");
  }

  private static boolean matches(
      HadoopFolder report, String name, @Nullable FileStatus file, @Nullable String fingerprint)
      throws IOException {
    return file != null
        && fingerprint != null
        && !file.isDirectory()
        && fingerprint(report, name, file).equals(fingerprint);
  }

  /** The file's size, and the CRC-32 of its start. */
  private static String fingerprint(HadoopFolder report, String name, FileStatus file)
      throws IOException {
    CRC32 checksum = new CRC32();
    checksum.update(report.read(name, MAX_CHECKSUMMED_BYTES));
    return file.getLen() + " " + HexFormat.of().toHexDigits((int) checksum.getValue());
  }

  /**
   * Fingerprints by name. Empty if there is no whole list, whose last line is always the marker.
   */
  private static NavigableMap<String, String> listed(HadoopFolder report) throws IOException {
    NavigableMap<String, String> files = new TreeMap<>();
    Matcher line = LINE.matcher(text(report));
    while (line.lookingAt()) {
      files.put(line.group(2), line.group(1));
      line.region(line.end(), line.regionEnd());
    }
    return files.containsKey(SUCCESS) ? files : new TreeMap<>();
  }

  /**
   * By their paths in the report. A folder that is not entered counts as a file, unless it is
   * empty.
   */
  private static Map<String, FileStatus> found(HadoopFolder report, Predicate<String> enters)
      throws IOException {
    Map<String, FileStatus> files = new TreeMap<>();
    Deque<String> prefixes = new ArrayDeque<>(List.of(""));
    while (!prefixes.isEmpty()) {
      String prefix = prefixes.remove();
      for (Map.Entry<String, FileStatus> entry : entries(report.child(prefix)).entrySet()) {
        String name = prefix + entry.getKey();
        if (entry.getValue().isDirectory() && enters.test(name)) {
          prefixes.add(name + "/");
        } else if (!entry.getValue().isDirectory() || !entries(report.child(name)).isEmpty()) {
          files.put(name, entry.getValue());
        }
      }
    }
    return files;
  }

  /** A folder's entries without the clutter. */
  static SortedMap<String, FileStatus> entries(HadoopFolder folder) throws IOException {
    SortedMap<String, FileStatus> entries = folder.list();
    entries.keySet().removeIf(FileList::isIgnored);
    return entries;
  }
}
