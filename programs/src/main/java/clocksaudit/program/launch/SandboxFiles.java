package clocksaudit.program.launch;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The files that a sandbox shows, read-only: the system's, and those that are added to them. */
public final class SandboxFiles {
  /** What is shown of a folder such as /usr. The last pattern is a compiler's target folder. */
  private static final Pattern INSTALLED =
      Pattern.compile(
          "s?bin|lib(32|64|exec)?|include|pyvenv\\.cfg|\\w+(-\\w+)?-linux-(gnu|musl)\\w*");

  private static final Pattern SETTINGS =
      Pattern.compile("alternatives|ld\\.so\\..*|java.*|fpc.*|python.*");

  private final SortedSet<Path> realPaths = new TreeSet<>();
  private final SortedMap<Path, Path> links = new TreeMap<>();

  public SandboxFiles() throws IOException {
    add(Path.of("/usr/share"));
    addEntries(Path.of("/etc"), SETTINGS);
    for (String prefix : List.of("/", "/usr", "/usr/local")) {
      addInstallation(Path.of(prefix));
    }
  }

  /** A tool may be installed in a home folder, so only the usual parts of the folder are shown. */
  public void addInstallation(Path prefix) throws IOException {
    addEntries(prefix, INSTALLED);
  }

  private void addEntries(Path folder, Pattern names) throws IOException {
    for (String name : Executable.namesIn(folder)) {
      if (names.matcher(name).matches()) {
        add(folder.resolve(name));
      }
    }
  }

  /** Shows a file or a folder, and every link on the way to it. */
  public void add(Path path) throws IOException {
    if (Files.exists(path)) {
      realPaths.add(follow(path.toAbsolutePath()));
    }
  }

  private Path follow(Path path) throws IOException {
    Path real = path.getRoot();
    for (Path name : path) {
      Path next = real.resolve(name).normalize();
      if (Files.isSymbolicLink(next)) {
        Path target = Files.readSymbolicLink(next);
        links.put(next, target);
        next = follow(real.resolve(target));
      }
      real = next;
    }
    return real;
  }

  boolean showsAnythingIn(String folder) {
    return Stream.concat(realPaths.stream(), links.keySet().stream())
        .anyMatch(path -> path.startsWith(folder));
  }

  /** The arguments for Bubblewrap. */
  List<String> arguments() {
    List<String> arguments = new ArrayList<>();
    for (Path path : realPaths) {
      if (!isInsideShownFolder(path)) {
        arguments.addAll(List.of("--ro-bind-try", path.toString(), path.toString()));
      }
    }
    links.forEach(
        (link, target) -> {
          if (!isInsideShownFolder(link)) {
            arguments.addAll(List.of("--symlink", target.toString(), link.toString()));
          }
        });
    return arguments;
  }

  private boolean isInsideShownFolder(Path path) {
    return realPaths.stream().anyMatch(folder -> !folder.equals(path) && path.startsWith(folder));
  }
}
