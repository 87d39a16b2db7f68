package clocksaudit.program.project;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import clocksaudit.text.Text;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;

/**
 * A zip file as a folder. The names of its entries are only ever labels, and never paths on disk.
 */
public final class Zip implements Closeable {
  private static final int MAX_ENTRIES = 200_000;
  private static final int MAX_FOLDER_DEPTH = 64;

  private final ZipFile zip;

  /** An entry, and the names of the folders above it with its own. */
  private record Member(ZipEntry entry, List<String> path) {}

  /** Latin-1 keeps every byte of a name that the zip does not mark as UTF-8. */
  Zip(Path file) throws IOException {
    zip = new ZipFile(file.toFile(), ISO_8859_1);
  }

  Entry.Folder asFolder(String name, String label) throws IOException {
    if (zip.size() > MAX_ENTRIES) {
      throw new ZipException("it has more than " + Text.count(MAX_ENTRIES, "file"));
    }
    return folder(
        name, label, zip.stream().map(entry -> new Member(entry, path(entry))).toList(), 0);
  }

  /** Many programs write UTF-8 without marking it, and some write backslashes. */
  private static List<String> path(ZipEntry entry) {
    String name = entry.getName();
    String decoded = new String(name.getBytes(ISO_8859_1), UTF_8);
    boolean isUtf8 = new String(decoded.getBytes(UTF_8), ISO_8859_1).equals(name);
    return Stream.of((isUtf8 ? decoded : name).split("[/\\\\]", MAX_FOLDER_DEPTH))
        .map(part -> part.replace('/', '_'))
        .filter(part -> !part.isEmpty() && !part.equals("."))
        .toList();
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
            if (member.path.size() == depth + 1
                && !member.entry.getName().matches("(?s).*[/\\\\]")) {
              entries.add(
                  new Entry.File(
                      part, label + "/" + part, null, () -> zip.getInputStream(member.entry)));
            } else {
              inFolders.computeIfAbsent(part, first -> new ArrayList<>()).add(member);
            }
          }
          inFolders.forEach(
              (part, inside) -> entries.add(folder(part, label + "/" + part, inside, depth + 1)));
          return Entry.withDuplicatesMarked(entries);
        });
  }

  @Override
  public void close() throws IOException {
    zip.close();
  }
}
