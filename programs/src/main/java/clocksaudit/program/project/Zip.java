package clocksaudit.program.project;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import clocksaudit.text.Text;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import java.util.zip.ZipException;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipFile;

/**
 * A zip file as a folder. The names of its entries are only ever labels, and never paths on disk.
 * Any damage is thrown as a {@link ZipException}.
 */
final class Zip implements Closeable {
  private static final int MAX_ENTRIES = 200_000;
  private static final int MAX_FOLDER_DEPTH = 64;

  /**
   * In encodings such as Big5 and Shift JIS, the second byte of a character may look like a
   * backslash.
   */
  private static final Pattern PAIR_OR_BACKSLASH = Pattern.compile("[\\x81-\\xfe][^/]|\\\\");

  private final ZipFile zip;

  /** An entry, and the names of the folders above it with its own. */
  private record Member(ZipArchiveEntry entry, List<String> path, boolean isFolder) {}

  Zip(Path file) throws IOException {
    if (entryCount(file) > MAX_ENTRIES) {
      throw new ZipException("it has more than " + Text.count(MAX_ENTRIES, "file"));
    }
    zip = orDamaged(() -> ZipFile.builder().setPath(file).setCharset(ISO_8859_1).get());
  }

  /** The JDK counts the entries without making an object for each, but it cannot open every zip. */
  private static int entryCount(Path file) {
    try (java.util.zip.ZipFile counted = new java.util.zip.ZipFile(file.toFile(), ISO_8859_1)) {
      return counted.size();
    } catch (IOException unknown) {
      return 0;
    }
  }

  private static <T> T orDamaged(Entry.Lazy<T> reading) throws ZipException {
    try {
      return reading.get();
    } catch (IOException | RuntimeException e) {
      throw new ZipException(Text.reason(e));
    }
  }

  Entry.Folder asFolder(String name, String label) {
    return folder(
        name, label, Collections.list(zip.getEntries()).stream().map(Zip::member).toList(), 0);
  }

  private static Member member(ZipArchiveEntry entry) {
    String name = nameOf(entry);
    List<String> path =
        Stream.of(name.split("/", MAX_FOLDER_DEPTH))
            .map(part -> part.replace('/', '_'))
            .filter(part -> !part.isEmpty() && !part.equals("."))
            .toList();
    return new Member(entry, path, name.endsWith("/"));
  }

  /**
   * Many programs write UTF-8 without marking it, and some write backslashes. Latin-1 keeps every
   * byte of any other name.
   */
  private static String nameOf(ZipArchiveEntry entry) {
    if (entry.getNameSource() == ZipArchiveEntry.NameSource.UNICODE_EXTRA_FIELD) {
      return entry.getName().replace('\\', '/');
    }
    String decoded = new String(entry.getRawName(), UTF_8);
    return Arrays.equals(decoded.getBytes(UTF_8), entry.getRawName())
        ? decoded.replace('\\', '/')
        : PAIR_OR_BACKSLASH
            .matcher(new String(entry.getRawName(), ISO_8859_1))
            .replaceAll(found -> found.group().length() == 1 ? "/" : "$0");
  }

  private Entry.Folder folder(String name, String label, List<Member> members, int depth) {
    return new Entry.Folder(
        name,
        label,
        () -> {
          List<Entry> entries = new ArrayList<>();
          Map<String, List<Member>> inFolders = new TreeMap<>();
          for (Member member : members.stream().filter(each -> each.path.size() > depth).toList()) {
            String part = member.path.get(depth);
            if (member.path.size() > depth + 1 || member.isFolder) {
              inFolders.computeIfAbsent(part, first -> new ArrayList<>()).add(member);
            } else if (member.entry.isUnixSymlink()) {
              entries.add(new Entry.Unusable(part, label + "/" + part, "it is a link"));
            } else {
              entries.add(new Entry.File(part, label + "/" + part, null, () -> open(member.entry)));
            }
          }
          inFolders.forEach(
              (part, inside) -> entries.add(folder(part, label + "/" + part, inside, depth + 1)));
          return Entry.withDuplicatesMarked(entries);
        });
  }

  /** The stream checks the entry's CRC when it comes to the end. */
  private InputStream open(ZipArchiveEntry entry) throws ZipException {
    return new CheckedInputStream(orDamaged(() -> zip.getInputStream(entry)), new CRC32()) {
      @Override
      public int read(byte[] buffer, int offset, int length) throws ZipException {
        int count = orDamaged(() -> super.read(buffer, offset, length));
        if (count < 0 && getChecksum().getValue() != entry.getCrc()) {
          throw new ZipException("its checksum is wrong");
        }
        return count;
      }
    };
  }

  @Override
  public void close() throws IOException {
    zip.close();
  }
}
