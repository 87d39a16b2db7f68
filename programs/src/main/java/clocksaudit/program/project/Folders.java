package clocksaudit.program.project;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** All the sources that were handed in together, by their folders. */
final class Folders {
  /** A project keeps its sources in its own folder, and in subfolders with these names. */
  private static final List<String> USUAL =
      List.of("src", "source", "include", "inc", "headers", "lib", "units");

  private final Map<List<String>, List<Code>> byFolder = new HashMap<>();
  private final Map<List<String>, Code> byPath = new HashMap<>();

  private final Map<String, Code> byPathInLowerCase = new HashMap<>();

  Folders(List<Code> sources) {
    for (Code code : sources) {
      byFolder.computeIfAbsent(code.file.folder(), folder -> new ArrayList<>()).add(code);
      byPath.put(code.file.path(), code);
      byPathInLowerCase.put(inLowerCase(code.file.path()), code);
    }
  }

  List<Code> in(List<String> folder) {
    return byFolder.getOrDefault(folder, List.of());
  }

  /**
   * The file that this path would name on Windows, where letter case does not matter and a
   * backslash is a slash.
   */
  Optional<Code> atIgnoringCase(List<String> folder, String relativePath) {
    return Optional.ofNullable(
        byPathInLowerCase.get(inLowerCase(resolve(folder, relativePath.replace('\\', '/')))));
  }

  private static String inLowerCase(List<String> path) {
    return String.join("/", path).toLowerCase(Locale.ROOT);
  }

  Optional<Code> at(List<String> folder, String relativePath) {
    return Optional.ofNullable(byPath.get(resolve(folder, relativePath)));
  }

  /** The folders of the project that this folder belongs to, nearest first. */
  static List<List<String>> project(List<String> folder) {
    boolean isSubfolder = !folder.isEmpty() && USUAL.contains(folder.get(folder.size() - 1));
    List<String> top = isSubfolder ? resolve(folder, "..") : folder;
    return Stream.concat(Stream.of(folder, top), USUAL.stream().map(name -> resolve(top, name)))
        .distinct()
        .toList();
  }

  /** A path that leaves the top folder keeps its "..", and so names nothing. */
  static List<String> resolve(List<String> folder, String relativePath) {
    List<String> path = new ArrayList<>(folder);
    for (String part : relativePath.split("/", -1)) {
      if (part.equals("..") && !path.isEmpty() && !path.get(0).equals("..")) {
        path.remove(path.size() - 1);
      } else if (!part.isEmpty() && !part.equals(".")) {
        path.add(part);
      }
    }
    return path;
  }
}
