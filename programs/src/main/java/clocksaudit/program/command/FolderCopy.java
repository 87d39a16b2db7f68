package clocksaudit.program.command;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import clocksaudit.program.launch.Executable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A private copy of the user's folder, in which every relative path leads to the same content.
 * Files are copied, nearest and smallest first, so that writing one changes nothing of the user's.
 * A link to a folder elsewhere is copied as that folder. What lies above the folder, or past the
 * limits on copying, is a link, and writing to it changes the original. A Git repository is left
 * out, since it is too large to copy and must not be written to.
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
        Path target = linkTarget(entry);
        if (target != null && (target.startsWith(home) || home.startsWith(target))) {
          Files.createSymbolicLink(copy, root.resolve(home.getRoot().relativize(target)));
        } else if (isWorthCopying(entry) && copier.tryToReserveEntries(entry)) {
          Files.createDirectory(copy);
          folders.add(entry);
        } else if (Files.exists(entry)) {
          copier.copyOrLink(entry, copy);
        }
      }
    }
    for (Path real = home.getParent(); real != null; real = real.getParent()) {
      for (String name : namesWithoutGit(real)) {
        Path link = root.resolve(home.getRoot().relativize(real)).resolve(name);
        if (!home.startsWith(real.resolve(name))) {
          Files.createSymbolicLink(link, real.resolve(name));
        }
      }
    }
    return folder;
  }

  /** Where a link leads, or null if this is no link or it leads nowhere. */
  private static @Nullable Path linkTarget(Path entry) throws IOException {
    return Files.isSymbolicLink(entry) && Files.exists(entry) ? entry.toRealPath() : null;
  }

  /**
   * The user's folder may hold the scratch folders, and must not be copied into itself. A file
   * system of no size, such as /proc, may hold files that never end.
   */
  private static boolean isWorthCopying(Path folder) {
    return Files.isDirectory(folder)
        && !folder.getFileName().toString().matches("\\.?clocks-audit-.*")
        && folder.toFile().getTotalSpace() > 0;
  }

  private boolean tryToReserveEntries(Path folder) {
    int entries = 1 + Executable.namesIn(folder).size();
    boolean fits = entries <= entriesLeft;
    entriesLeft -= fits ? entries : 0;
    return fits;
  }

  private static List<String> namesWithoutGit(Path folder) {
    return Executable.namesIn(folder).stream().filter(name -> !name.equals(".git")).toList();
  }

  private static List<Path> entries(Path folder) {
    return namesWithoutGit(folder).stream()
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
