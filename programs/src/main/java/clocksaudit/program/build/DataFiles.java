package clocksaudit.program.build;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * The data files with which each run of a source starts. They are copied to the run's folder, since
 * a program may write to them, and are copied again only if it has.
 */
final class DataFiles {
  /** Their folder in a program's archive. */
  static final String FOLDER = "clocks-audit-data/";

  /** Any write gives a file or a folder a later time than this. */
  private static final FileTime UNCHANGED = FileTime.fromMillis(0);

  private final Path originals;

  /** For each name at the top, its own path and all below it, with folders before their files. */
  private final Map<String, List<Path>> trees = new LinkedHashMap<>();

  DataFiles(Path programFolder) throws IOException {
    originals = Files.createDirectories(programFolder.resolve(FOLDER));
    try (Stream<Path> all = Files.walk(originals)) {
      for (Path path : all.skip(1).map(originals::relativize).toList()) {
        trees.computeIfAbsent(path.getName(0).toString(), name -> new ArrayList<>()).add(path);
      }
    }
  }

  boolean isEmpty() {
    return trees.isEmpty();
  }

  /** Whether this entry of a run's folder is data, and is as it was copied. */
  boolean isUnchanged(Path folder, String name) {
    try {
      for (Path path : trees.getOrDefault(name, List.of())) {
        if (!Files.getLastModifiedTime(folder.resolve(path), NOFOLLOW_LINKS).equals(UNCHANGED)) {
          return false;
        }
      }
      return trees.containsKey(name);
    } catch (IOException removed) {
      return false;
    }
  }

  /** Copies those that a cleared folder lacks. */
  void copyTo(Path folder) throws IOException {
    for (List<Path> tree : trees.values()) {
      if (!Files.exists(folder.resolve(tree.get(0)), NOFOLLOW_LINKS)) {
        for (Path path : tree) {
          Files.copy(originals.resolve(path), folder.resolve(path));
        }
        for (Path path : tree) {
          Files.setLastModifiedTime(folder.resolve(path), UNCHANGED);
        }
      }
    }
  }
}
