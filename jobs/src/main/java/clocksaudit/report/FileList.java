package clocksaudit.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.hadoop.fs.FileStatus;

/**
 * The list of a report's files and their sizes, which tells what the report wrote from all else.
 */
final class FileList {
  static final String SUCCESS = "_SUCCESS";
  static final String CASES = "cases";

  private static final String NAME = "_FILES";
  private static final int MAX_BYTES = 16 << 20;
  private static final Pattern LINE = Pattern.compile("(\\d{1,18}) (\\S+)");
  private static final List<String> FOLDERS =
      Stream.concat(Stream.of(Table.values()).map(Table::toString), Stream.of(CASES)).toList();

  private FileList() {}

  /** Lists what is there, and marks the report whole. */
  static void seal(Folder report) throws IOException {
    StringBuilder list = new StringBuilder();
    found(report).forEach((name, size) -> list.append(size).append(' ').append(name).append('\n'));
    report.write(NAME, list + "0 " + SUCCESS + "\n");
    report.write(SUCCESS, "");
  }

  /** Something in the folder that the report did not write, or that has changed since. */
  static Optional<String> foreign(Folder report) throws IOException {
    Map<String, Long> listed = listed(report);
    return found(report).entrySet().stream()
        .filter(
            file ->
                file.getKey().equals(NAME)
                    ? listed.isEmpty()
                    : !file.getValue().equals(listed.get(file.getKey())))
        .map(Map.Entry::getKey)
        .findFirst();
  }

  /** Something that the report wrote, and that is gone or has changed. */
  static Optional<String> damaged(Folder report) throws IOException {
    Map<String, Long> listed = listed(report);
    if (listed.isEmpty()) {
      return Optional.of(NAME);
    }
    Map<String, Long> found = found(report);
    return listed.keySet().stream()
        .filter(name -> !Objects.equals(listed.get(name), found.get(name)))
        .findFirst();
  }

  /** Empty if there is no whole list, whose last line is always the marker. */
  private static Map<String, Long> listed(Folder report) throws IOException {
    Map<String, Long> sizes = new TreeMap<>();
    try (InputStream in = report.fileSystem().open(report.file(NAME))) {
      Matcher line = LINE.matcher(new String(in.readNBytes(MAX_BYTES), UTF_8));
      while (line.find()) {
        sizes.put(line.group(2), Long.valueOf(line.group(1)));
      }
    } catch (FileNotFoundException e) {
      return Map.of();
    }
    return sizes.containsKey(SUCCESS) ? sizes : Map.of();
  }

  /** Sizes by name. A folder that no report has is not entered, and has size -1. */
  private static Map<String, Long> found(Folder report) throws IOException {
    Map<String, Long> sizes = new TreeMap<>();
    for (FileStatus entry : report.list()) {
      String name = entry.getPath().getName();
      if (entry.isDirectory() && FOLDERS.contains(name)) {
        report
            .child(name)
            .list()
            .forEach(file -> sizes.put(name + "/" + file.getPath().getName(), size(file)));
      } else {
        sizes.put(name, size(entry));
      }
    }
    return sizes;
  }

  private static long size(FileStatus entry) {
    return entry.isDirectory() ? -1 : entry.getLen();
  }
}
