package clocksaudit.scratch;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Works on folders in which a program has been. Nothing here follows a link that it may have left.
 */
public final class Scratch {
  private Scratch() {}

  /** Deletes whatever has this name, without following a link, and returns its path. */
  public static Path deleteAndResolve(Path folder, String name) throws IOException {
    Path file = folder.resolve(name);
    if (Files.isDirectory(file, NOFOLLOW_LINKS)) {
      delete(file);
    }
    boolean unused = file.toFile().delete();
    return file;
  }

  /** The size of a file, or 0 if there is none. Of a link, it is the size of the link. */
  public static long size(Path file) {
    try {
      return Files.readAttributes(file, BasicFileAttributes.class, NOFOLLOW_LINKS).size();
    } catch (IOException none) {
      return 0;
    }
  }

  /** The start of a regular file, or null if there is none to read. */
  public static byte @Nullable [] read(Path file, int most) {
    if (!Files.isRegularFile(file, NOFOLLOW_LINKS)) {
      return null;
    }
    try (InputStream in = Files.newInputStream(file, NOFOLLOW_LINKS)) {
      return in.readNBytes(most);
    } catch (IOException unreadable) {
      return null;
    }
  }

  public static List<Path> list(Path folder) throws IOException {
    try (Stream<Path> entries = Files.list(folder)) {
      return entries.sorted().toList();
    }
  }

  public static void empty(Path folder) throws IOException {
    Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwx------"));
    for (Path entry : list(folder)) {
      delete(entry);
    }
  }

  public static void delete(Path top) throws IOException {
    if (Files.isDirectory(top, NOFOLLOW_LINKS)) {
      empty(top);
    }
    Files.deleteIfExists(top);
  }
}
