package clocksaudit.program;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Where a program runs. That is the user's own folder, unless the program needs files of its own
 * there. Then it is a private copy of that folder and its parents, made of links, so that every
 * relative path still leads to the same file.
 */
final class Workspace {
  private final Path folder;
  private final @Nullable Path scratch;

  private Workspace(Path folder, @Nullable Path scratch) {
    this.folder = folder;
    this.scratch = scratch;
  }

  static Workspace create(Program program, List<Path> shipped) throws IOException {
    // An executor on another machine may have no folder of that name.
    Path home =
        Path.of(Files.isDirectory(Path.of(program.folder())) ? program.folder() : "").toRealPath();
    if (program.reads() == null && program.writes() == null && shipped.isEmpty()) {
      return new Workspace(home, null);
    }
    Path scratch = Files.createTempDirectory("clocks-audit-").toRealPath();
    Workspace workspace = new Workspace(scratch.resolve(Path.of("/").relativize(home)), scratch);
    try {
      workspace.mirror(home, shipped);
    } catch (IOException e) {
      workspace.delete();
      throw e;
    }
    return workspace;
  }

  private void mirror(Path home, List<Path> shipped) throws IOException {
    Files.createDirectories(folder);
    for (Path file : shipped) {
      link(file.toAbsolutePath(), folder);
    }
    for (Path real = home, copy = folder;
        real != null && copy != null;
        real = real.getParent(), copy = copy.getParent()) {
      if (Files.isReadable(real)) {
        try (DirectoryStream<Path> entries = Files.newDirectoryStream(real)) {
          for (Path entry : entries) {
            link(entry, copy);
          }
        }
      }
    }
  }

  private static void link(Path target, Path folder) throws IOException {
    Path link = folder.resolve(target.getFileName());
    if (!Files.exists(link, LinkOption.NOFOLLOW_LINKS)) {
      Files.createSymbolicLink(link, target);
    }
  }

  Path folder() {
    return folder;
  }

  /** Frees a name in the private folder. Of a user's file, only the link to it goes. */
  Path free(String name) throws IOException {
    Path file = folder.resolve(name);
    if (scratch == null) {
      throw new IllegalStateException("The user's own folder is never changed");
    }
    if (Files.exists(file, LinkOption.NOFOLLOW_LINKS)) {
      deleteTree(file);
    }
    return file;
  }

  void delete() throws IOException {
    if (scratch != null) {
      deleteTree(scratch);
    }
  }

  /** Never follows a link. */
  private static void deleteTree(Path top) throws IOException {
    try (Stream<Path> paths = Files.walk(top)) {
      for (Path path : paths.sorted(Comparator.reverseOrder()).toList()) {
        Files.deleteIfExists(path);
      }
    }
  }
}
