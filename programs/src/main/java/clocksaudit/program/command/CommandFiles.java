package clocksaudit.program.command;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import clocksaudit.program.launch.Executable;
import clocksaudit.text.Sha256;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The files whose hashes identify a command: those that its arguments name, and for Java the
 * classes and jars on its class path. A program from the PATH counts only if there are no others,
 * since machines may differ in their python3 or java.
 */
public final class CommandFiles {
  /** It is matched against the arguments with a NUL between them. */
  private static final Pattern CLASS_PATH_OPTION =
      Pattern.compile("\0(?:-cp|-classpath|--class-path)[\0=]([^\0]*)");

  private static final int MAX_CLASS_DEPTH = 12;

  private CommandFiles() {}

  /** Maps each file's name, as the command writes it, to its path. */
  public static SortedMap<String, Path> find(List<String> command, Path folder) {
    SortedMap<String, Path> files = new TreeMap<>();
    String first = command.get(0);
    if (first.contains("/")) {
      files.put(first, folder.resolve(first));
    }
    for (String argument : command.subList(1, command.size())) {
      files.put(argument, folder.resolve(argument));
    }
    for (String element : classPath(command)) {
      addClassPathElement(element.isEmpty() ? "." : element, folder, files);
    }
    files.values().removeIf(file -> !Files.isRegularFile(file) || !Files.isReadable(file));
    if (files.isEmpty()) {
      Executable.onPath(first, folder)
          .filter(Files::isReadable)
          .ifPresent(file -> files.put(first, file));
    }
    return files;
  }

  /** The elements of the command's class path, if it has one. */
  private static List<String> classPath(List<String> command) {
    Matcher option = CLASS_PATH_OPTION.matcher(String.join("\0", command));
    if (option.find()) {
      return List.of(option.group(1).split(":", -1));
    }
    boolean startsAClass =
        command.get(0).matches("(.*/)?java")
            && command.stream().noneMatch(word -> word.equals("-jar") || word.endsWith(".java"));
    return startsAClass ? List.of(".") : List.of();
  }

  public static boolean isFromPath(String name, List<String> command) {
    return name.equals(command.get(0)) && !name.contains("/");
  }

  /** Looks these names up on this machine, and leaves out the files that are missing. */
  public static SortedMap<String, Path> named(
      Set<String> names, List<String> command, Path folder) {
    SortedMap<String, Path> files = new TreeMap<>();
    for (String name : names) {
      Optional<Path> file =
          isFromPath(name, command)
              ? Executable.onPath(name, folder)
              : Optional.of(folder.resolve(name));
      file.filter(Files::isRegularFile).ifPresent(found -> files.put(name, found));
    }
    return files;
  }

  private static void addClassPathElement(String element, Path folder, Map<String, Path> files) {
    if (element.endsWith("*")) {
      String prefix = element.substring(0, element.length() - 1);
      Executable.namesIn(folder.resolve(prefix)).stream()
          .filter(name -> name.matches("(?i).*\\.jar"))
          .forEach(jar -> files.put(prefix + jar, folder.resolve(prefix + jar)));
    } else {
      files.put(element, folder.resolve(element));
      addClasses(element, folder, MAX_CLASS_DEPTH, files);
    }
  }

  /** It follows no link to a folder, which could lead in a circle. */
  private static void addClasses(String name, Path folder, int depth, Map<String, Path> files) {
    for (String entry : Executable.namesIn(folder.resolve(name))) {
      Path path = folder.resolve(name).resolve(entry);
      if (entry.endsWith(".class")) {
        files.put(name + "/" + entry, path);
      } else if (depth > 0
          && entry.matches("\\p{javaJavaIdentifierPart}+")
          && Files.isDirectory(path, NOFOLLOW_LINKS)) {
        addClasses(name + "/" + entry, folder, depth - 1, files);
      }
    }
  }

  /** A file that has gone is left out. */
  public static SortedMap<String, String> hashes(SortedMap<String, Path> files) throws IOException {
    SortedMap<String, String> hashes = new TreeMap<>();
    for (Map.Entry<String, Path> file : files.entrySet()) {
      if (Files.exists(file.getValue())) {
        hashes.put(file.getKey(), Sha256.ofFiles(List.of(file.getValue())));
      }
    }
    return hashes;
  }

  /** The hashes of the {@link RelatedFiles} of these, or null if they are too many. */
  static @Nullable SortedMap<String, String> relatedHashes(
      List<String> command, Set<String> named, Path folder, List<Path> shipped) throws IOException {
    Optional<SortedMap<String, Path>> related = RelatedFiles.of(command, named, folder, shipped);
    return related.isPresent() ? hashes(related.get()) : null;
  }

  /**
   * One file's own hash, or for several the hash of their hashes. Null for none. The names of
   * related files count too, since the command finds them by name.
   */
  static @Nullable String combined(
      SortedMap<String, String> hashes, @Nullable SortedMap<String, String> related) {
    if (related != null && !related.isEmpty()) {
      return Sha256.of(hashes.values() + "\n" + related);
    } else if (hashes.size() <= 1) {
      return hashes.values().stream().findFirst().orElse(null);
    }
    return Sha256.of(String.join("\n", hashes.values()));
  }
}
