package clocksaudit.program.command;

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
import org.jspecify.annotations.Nullable;

/**
 * The files that make a command what it is: those that its arguments name, and for Java the classes
 * and jars on its class path. A program from the PATH counts only if there are no others, since
 * machines may differ in their python3 or java.
 */
public final class CommandFiles {
  private static final String CLASS_PATH_OPTION = "-cp|-classpath|--class-path";
  private static final int MAX_CLASS_DEPTH = 4;
  private static final int MAX_ENTRIES_PER_FOLDER = 2000;

  private CommandFiles() {}

  /** By the names under which the command reaches them. */
  public static SortedMap<String, Path> find(List<String> command, Path folder) {
    SortedMap<String, Path> files = new TreeMap<>();
    String first = command.get(0);
    if (first.contains("/")) {
      files.put(first, folder.resolve(first));
    }
    boolean usesDefaultClassPath =
        first.matches("(.*/)?java")
            && command.stream()
                .noneMatch(word -> word.matches(CLASS_PATH_OPTION + "|-jar|.*\\.java"));
    if (usesDefaultClassPath) {
      addClasses(".", folder, MAX_CLASS_DEPTH, files);
    }
    for (int i = 1; i < command.size(); i++) {
      boolean classPath = command.get(i - 1).matches(CLASS_PATH_OPTION);
      for (String name :
          classPath
              ? command.get(i).split(":", -1)
              : new String[] {command.get(i), command.get(i) + ".class"}) {
        if (classPath && name.endsWith("*")) {
          addJars(name.substring(0, name.length() - 1), folder, files);
        } else if (classPath) {
          addClasses(name, folder, MAX_CLASS_DEPTH, files);
        }
        files.put(name, folder.resolve(name));
      }
    }
    files.values().removeIf(file -> !Files.isRegularFile(file) || !Files.isReadable(file));
    if (files.isEmpty()) {
      Executable.onPath(first, folder)
          .filter(Files::isReadable)
          .ifPresent(file -> files.put(first, file));
    }
    return files;
  }

  public static boolean isFromPath(String name, List<String> command) {
    return name.equals(command.get(0)) && !name.contains("/");
  }

  /** Those of the files with these names that are here. */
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

  private static void addJars(String prefix, Path folder, Map<String, Path> files) {
    Executable.namesIn(folder.resolve(prefix)).stream()
        .filter(name -> name.matches("(?i).*\\.jar"))
        .forEach(jar -> files.put(prefix + jar, folder.resolve(prefix + jar)));
  }

  private static void addClasses(String name, Path folder, int depth, Map<String, Path> files) {
    for (String entry :
        Executable.namesIn(folder.resolve(name)).stream()
            .sorted()
            .limit(MAX_ENTRIES_PER_FOLDER)
            .toList()) {
      if (entry.matches("[\\w$]+\\.class")) {
        files.put(name + "/" + entry, folder.resolve(name).resolve(entry));
      } else if (depth > 0 && entry.matches("\\w+")) {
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

  /** One file's own hash, or for several the hash of their hashes. Null for none. */
  public static @Nullable String combined(SortedMap<String, String> hashes) {
    if (hashes.size() <= 1) {
      return hashes.values().stream().findFirst().orElse(null);
    }
    return Sha256.of(String.join("\n", hashes.values()));
  }
}
