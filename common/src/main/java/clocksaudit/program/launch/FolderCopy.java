package clocksaudit.program.launch;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * A private likeness of the user's folder, in which every relative path leads to the same content.
 * Files are copied, nearest and smallest first, so that writing one changes nothing of the user's.
 * What lies outside the folder, or past the limits on copying, is a link.
 */
public final class FolderCopy {
  private static final long MAX_FILE_BYTES = 32 << 20;
  private static final long MAX_BYTES = 128 << 20;
  private static final int MAX_ENTRIES = 2000;

  private long bytesLeft = MAX_BYTES;
  private int entriesLeft = MAX_ENTRIES;

  private FolderCopy() {}

  /**
   * Lays the folder out below an empty root, with the shipped files over its own, and returns it.
   */
  static Path create(Path home, List<Path> shipped, Path root) throws IOException {
    Path folder = Files.createDirectories(root.resolve(home.getRoot().relativize(home)));
    FolderCopy copier = new FolderCopy();
    for (Path file : shipped) {
      copier.copyOrLink(file.toRealPath(), folder.resolve(file.getFileName()));
    }
    Deque<Path> folders = new ArrayDeque<>(List.of(home));
    while (!folders.isEmpty()) {
      Path real = folders.remove();
      for (Path entry : entries(real)) {
        Path copy = folder.resolve(home.relativize(entry));
        if (Files.exists(copy, NOFOLLOW_LINKS)) {
          continue;
        }
        // The user's folder may hold the scratch folders, and must not be copied into itself.
        boolean ours = entry.getFileName().toString().matches("\\.?clocks-audit-.*|\\.git");
        if (Files.isDirectory(entry, NOFOLLOW_LINKS)
            && !ours
            && device(entry).equals(device(home))
            && copier.admits(entry)) {
          Files.createDirectory(copy);
          folders.add(entry);
        } else {
          copier.copyOrLink(entry, copy);
        }
      }
    }
    for (Path real = home.getParent(); real != null; real = real.getParent()) {
      for (String name : names(real)) {
        Path link = root.resolve(home.getRoot().relativize(real)).resolve(name);
        if (!home.startsWith(real.resolve(name))) {
          Files.createSymbolicLink(link, real.resolve(name));
        }
      }
    }
    return folder;
  }

  /** Another file system, such as /proc, may hold files that never end. */
  private static Object device(Path folder) {
    try {
      return Files.getAttribute(folder, "unix:dev");
    } catch (IOException gone) {
      return folder;
    }
  }

  private boolean admits(Path folder) {
    int entries = 1 + names(folder).size();
    boolean fits = entries <= entriesLeft;
    entriesLeft -= fits ? entries : 0;
    return fits;
  }

  /**
   * A folder that cannot be read has none, and one that Java cannot turn back into a path is left
   * out.
   */
  public static List<String> names(Path folder) {
    return Stream.of(requireNonNullElse(folder.toFile().list(), new String[0]))
        .filter(Executable::isExpressible)
        .toList();
  }

  private static List<Path> entries(Path folder) {
    return names(folder).stream()
        .map(folder::resolve)
        .map(entry -> Map.entry(entry, entry.toFile().length()))
        .sorted(Map.Entry.comparingByValue())
        .map(Map.Entry::getKey)
        .toList();
  }

  private void copyOrLink(Path real, Path copy) throws IOException {
    long size = real.toFile().length();
    // A link to a program stays a link, since a program may look for its parts where it really is.
    boolean copyable =
        Files.isRegularFile(real)
            && Files.isReadable(real)
            && !(Files.isSymbolicLink(real) && Files.isExecutable(real));
    if (copyable && size <= Math.min(MAX_FILE_BYTES, bytesLeft)) {
      try {
        Files.copy(real, copy, StandardCopyOption.COPY_ATTRIBUTES);
      } catch (NoSuchFileException gone) {
        return;
      }
      bytesLeft -= size;
      // Where the temporary folder is mounted noexec, only the original can run.
      if (Files.isExecutable(copy) || !Files.isExecutable(real)) {
        return;
      }
      Files.delete(copy);
    }
    Files.createSymbolicLink(copy, real);
  }
}
