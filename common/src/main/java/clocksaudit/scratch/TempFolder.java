package clocksaudit.scratch;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.io.File;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.UserPrincipal;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;

/**
 * The one folder that holds all of this process's temporary files. It is removed when the JVM ends.
 * The process holds a lock on a file in it, which the system frees even after SIGKILL. So the next
 * process can tell a folder that was left behind, and removes it.
 */
public final class TempFolder {
  private static final String PREFIX = "clocks-audit-";
  private static final String LOCK = "in-use.lock";
  private static final List<Runnable> BEFORE_REMOVAL = new CopyOnWriteArrayList<>();

  private static @Nullable Path root;

  @SuppressWarnings("UnusedVariable") // The garbage collector would close it, and free the lock.
  private static @Nullable FileChannel locked;

  private TempFolder() {}

  public static Path newFolder() throws IOException {
    return Files.createTempDirectory(root(), "");
  }

  public static Path newFile(String suffix) throws IOException {
    return Files.createTempFile(root(), "", suffix);
  }

  /** Whether a folder of this name is the temporary folder of a process of this tool. */
  public static boolean isOurs(String name) {
    return name.matches(PREFIX + "\\d+");
  }

  /** For what must end before its files can go, such as a program that still writes there. */
  public static void beforeRemoval(Runnable action) {
    BEFORE_REMOVAL.add(action);
  }

  private static synchronized Path root() throws IOException {
    if (root == null) {
      Path made = Files.createTempDirectory(PREFIX);
      Runtime.getRuntime().addShutdownHook(new Thread(() -> remove(made)));
      root = made;
      removeAbandoned(made);
      lock(made);
    }
    return root;
  }

  /** The file gets its name only once it is locked, so no other process sees it free. */
  private static void lock(Path folder) {
    try {
      Path file = Files.createFile(folder.resolve("new.lock"));
      locked = FileChannel.open(file, StandardOpenOption.WRITE);
      FileLock unused = locked.lock();
      Files.move(file, folder.resolve(LOCK));
    } catch (IOException ignored) {
      // On a file system without locks, no other process will remove the folder.
    }
  }

  private static void removeAbandoned(Path own) throws IOException {
    UserPrincipal user = Files.getOwner(own);
    for (File entry :
        requireNonNullElse(
            requireNonNull(own.getParent())
                .toFile()
                .listFiles((parent, name) -> name.startsWith(PREFIX)),
            new File[0])) {
      Path folder = entry.toPath();
      try {
        if (Files.isDirectory(folder, NOFOLLOW_LINKS)
            && Files.getOwner(folder).equals(user)
            && isAbandoned(folder)) {
          Scratch.delete(folder);
        }
      } catch (IOException | OverlappingFileLockException ignored) {
        // It has no lock file, is in use, or is being removed by another process.
      }
    }
  }

  private static boolean isAbandoned(Path folder) throws IOException {
    try (FileChannel file = FileChannel.open(folder.resolve(LOCK), StandardOpenOption.WRITE)) {
      return file.tryLock() != null;
    }
  }

  private static void remove(Path folder) {
    BEFORE_REMOVAL.forEach(Runnable::run);
    try {
      Scratch.delete(folder);
    } catch (IOException ignored) {
      // What is left will go with the next process's clean-up.
    }
  }
}
