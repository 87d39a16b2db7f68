package clocksaudit.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import org.apache.hadoop.fs.FileStatus;
import org.jspecify.annotations.Nullable;

/** The list of a report's files, which tells what the report wrote from all else. */
final class FileList {
  static final String CASES = "cases";

  private static final String SUCCESS = "_SUCCESS";
  private static final String NAME = "_FILES";
  private static final int MAX_LIST_BYTES = 32 << 20;

  /**
   * Tables can be too large to read through the driver, and their pages have checksums of their
   * own.
   */
  private static final int MAX_CHECKSUMMED_BYTES = 1 << 20;

  private static final Pattern LINE = Pattern.compile("(\\d+ [0-9a-f]{8}) (\\S+)\n");
  private static final List<String> FOLDERS =
      Stream.concat(Stream.of(Table.values()).map(Table::toString), Stream.of(CASES)).toList();

  private FileList() {}

  /** Lists what is there, and marks the report whole. */
  static void seal(Folder report) throws IOException {
    StringBuilder list = new StringBuilder();
    for (Map.Entry<String, FileStatus> file : found(report).entrySet()) {
      list.append(fingerprint(report, file.getValue()))
          .append(' ')
          .append(file.getKey())
          .append('\n');
    }
    report.write(NAME, list + "0 00000000 " + SUCCESS + "\n");
    report.write(SUCCESS, "");
  }

  /** Something in the folder that the report did not write, or that has changed since. */
  static Optional<String> foreign(Folder report) throws IOException {
    Map<String, String> listed = listed(report);
    for (Map.Entry<String, FileStatus> file : found(report).entrySet()) {
      boolean ours =
          file.getKey().equals(NAME)
              ? !listed.isEmpty()
              : matches(report, file.getValue(), listed.get(file.getKey()));
      if (!ours) {
        return Optional.of(file.getKey());
      }
    }
    return Optional.empty();
  }

  /** Something that the report wrote, and that is gone or has changed. */
  static Optional<String> damaged(Folder report) throws IOException {
    Map<String, String> listed = listed(report);
    Map<String, FileStatus> found = found(report);
    for (Map.Entry<String, String> file : listed.entrySet()) {
      if (!matches(report, found.get(file.getKey()), file.getValue())) {
        return Optional.of(file.getKey());
      }
    }
    return listed.isEmpty() ? Optional.of(NAME) : Optional.empty();
  }

  private static boolean matches(
      Folder report, @Nullable FileStatus file, @Nullable String fingerprint) throws IOException {
    return file != null
        && fingerprint != null
        && !file.isDirectory()
        && fingerprint(report, file).equals(fingerprint);
  }

  /** The file's size, and the CRC-32 of its start. */
  private static String fingerprint(Folder report, FileStatus file) throws IOException {
    CRC32 checksum = new CRC32();
    try (InputStream in = report.fileSystem().open(file.getPath())) {
      checksum.update(in.readNBytes(MAX_CHECKSUMMED_BYTES));
    }
    return file.getLen() + " " + HexFormat.of().toHexDigits((int) checksum.getValue());
  }

  /**
   * Fingerprints by name. Empty if there is no whole list, whose last line is always the marker.
   */
  private static Map<String, String> listed(Folder report) throws IOException {
    Map<String, String> files = new TreeMap<>();
    try (InputStream in = report.fileSystem().open(report.file(NAME))) {
      Matcher line = LINE.matcher(new String(in.readNBytes(MAX_LIST_BYTES), UTF_8));
      while (line.lookingAt()) {
        files.put(line.group(2), line.group(1));
        line.region(line.end(), line.regionEnd());
      }
    } catch (FileNotFoundException e) {
      return Map.of();
    }
    return files.containsKey(SUCCESS) ? files : Map.of();
  }

  /** A folder that no report has is not entered. */
  private static Map<String, FileStatus> found(Folder report) throws IOException {
    Map<String, FileStatus> files = new TreeMap<>();
    for (FileStatus entry : report.list()) {
      String name = entry.getPath().getName();
      if (entry.isDirectory() && FOLDERS.contains(name)) {
        report
            .child(name)
            .list()
            .forEach(file -> files.put(name + "/" + file.getPath().getName(), file));
      } else {
        files.put(name, entry);
      }
    }
    return files;
  }
}
