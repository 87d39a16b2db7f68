package clocksaudit.program.command;

import static java.util.Objects.requireNonNullElse;

import clocksaudit.program.launch.Executable;
import clocksaudit.scratch.TempFolder;
import java.io.IOException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Pattern;

/**
 * The files that a command may load without naming them, such as the modules that main.py imports.
 * They are those with the extension of a file that it names, in that file's folder and below.
 */
final class RelatedFiles extends SimpleFileVisitor<Path> {
  private static final int MAX_ENTRIES = 100_000;
  private static final long MAX_BYTES = 1 << 30;

  /**
   * What YARN and Spark put into a container's folder. It differs from one container to the next.
   */
  private static final Pattern OF_A_CONTAINER =
      Pattern.compile("(launch_container|default_container_executor\\w*)\\.sh|__spark_\\w+__");

  private final SortedMap<String, Path> found = new TreeMap<>();
  private int entries;
  private long bytes;
  private Path top = Path.of("");
  private Path nameOfTop = Path.of("");
  private String extension = "";

  private RelatedFiles() {}

  /**
   * Maps the path of each, as the command would write it, to the file. It is empty if there are
   * more than can be hashed in a few seconds.
   *
   * @param shipped the files that come with the job, which appear in the command's folder
   */
  static Optional<SortedMap<String, Path>> of(
      List<String> command, Set<String> named, Path folder, List<Path> shipped) throws IOException {
    RelatedFiles search = new RelatedFiles();
    List<Path> files =
        command.stream()
            .filter(word -> named.contains(word) && !CommandFiles.isFromPath(word, command))
            .map(Path::of)
            .toList();
    for (Path file : files) {
      Path parent = requireNonNullElse(file.getParent(), Path.of("")).normalize();
      search.add(file, parent, folder.resolve(parent));
      for (Path sent : shipped) {
        search.add(file, sent.getFileName(), sent);
      }
    }
    files.forEach(file -> search.found.remove(file.normalize().toString()));
    return search.isTooLarge() ? Optional.empty() : Optional.of(search.found);
  }

  /** Adds the files at or below a path that have the extension of the named file. */
  private void add(Path named, Path nameOfStart, Path start) throws IOException {
    String name = named.getFileName().toString();
    if (name.lastIndexOf('.') > 0) {
      extension = name.substring(name.lastIndexOf('.'));
      top = start;
      nameOfTop = nameOfStart;
      Files.walkFileTree(start, Set.of(FileVisitOption.FOLLOW_LINKS), Integer.MAX_VALUE, this);
    }
  }

  private boolean isTooLarge() {
    return entries > MAX_ENTRIES || bytes > MAX_BYTES;
  }

  /** Hidden folders and reports are left out, since the audit itself writes some. */
  @Override
  public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes) {
    String name = String.valueOf(folder.getFileName());
    boolean isLeftOut =
        name.startsWith(".")
            || TempFolder.isOurs(name)
            || OF_A_CONTAINER.matcher(name).matches()
            || Files.exists(folder.resolve("_FILES"));
    return isLeftOut && !folder.equals(top) ? FileVisitResult.SKIP_SUBTREE : counted();
  }

  @Override
  public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
    String name = file.getFileName().toString();
    String path = nameOfTop.resolve(top.relativize(file)).toString();
    if (name.endsWith(extension)
        && attributes.isRegularFile()
        && Files.isReadable(file)
        && Executable.isExpressible(path)
        && !OF_A_CONTAINER.matcher(name).matches()
        && found.put(path, file) == null) {
      bytes += attributes.size();
    }
    return counted();
  }

  /** What cannot be read here, or lies in a circle of links, gives the command nothing more. */
  @Override
  public FileVisitResult visitFileFailed(Path file, IOException failure) {
    return counted();
  }

  private FileVisitResult counted() {
    entries++;
    return isTooLarge() ? FileVisitResult.TERMINATE : FileVisitResult.CONTINUE;
  }
}
