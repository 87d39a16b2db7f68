package clocksaudit.program.project;

import static java.util.Objects.requireNonNullElse;

import clocksaudit.program.language.Languages;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds the files that a Python source imports. It goes by the text, and runs nothing. */
final class PythonImports {
  private static final Pattern IMPORT =
      Pattern.compile(
          "(?U)\\b(?:from\\s++(\\.*+)([\\w.]*+)\\s++)?import\\b[ \t]*+(?:\\(([^)]*+)|([^\n;]*+))");

  private final Languages languages;
  private final Collection<String> standardModules;
  private final Map<List<String>, SourceFile> byPath = new HashMap<>();
  private final Map<SourceFile, List<Import>> imports = new HashMap<>();

  /** A dotted name, and how many dots come before it. */
  private record Import(int dots, List<String> names) {}

  /** The names of the standard modules never lead to one of these files. */
  PythonImports(List<SourceFile> files, Languages languages, Collection<String> standardModules) {
    this.languages = languages;
    this.standardModules = standardModules;
    files.forEach(file -> byPath.put(file.path(), file));
  }

  /** All other files that are imported when this one is run, directly or not. */
  List<SourceFile> of(SourceFile script) {
    List<String> aboveItsPackage = script.folder();
    while (!aboveItsPackage.isEmpty() && isPackage(aboveItsPackage)) {
      aboveItsPackage = aboveItsPackage.subList(0, aboveItsPackage.size() - 1);
    }
    Set<SourceFile> found = new LinkedHashSet<>(List.of(script));
    for (Deque<SourceFile> unread = new ArrayDeque<>(found); !unread.isEmpty(); ) {
      SourceFile file = unread.remove();
      for (Import name : imports.computeIfAbsent(file, this::read)) {
        List<List<String>> starts =
            name.dots == 0
                ? List.of(script.folder(), aboveItsPackage)
                : List.of(
                    file.folder().subList(0, Math.max(0, file.folder().size() + 1 - name.dots)));
        starts.stream()
            .flatMap(start -> filesImportedBy(start, name.names))
            .filter(found::add)
            .forEach(unread::add);
      }
    }
    return found.stream().skip(1).toList();
  }

  private boolean isPackage(List<String> folder) {
    return byPath.containsKey(child(folder, "__init__.py"))
        || byPath.containsKey(child(folder, "__main__.py"));
  }

  private List<Import> read(SourceFile file) {
    List<Import> found = new ArrayList<>();
    for (Matcher statement = IMPORT.matcher(languages.of(file.name()).code(file.text()));
        statement.find(); ) {
      int dots = requireNonNullElse(statement.group(1), "").length();
      for (String item :
          requireNonNullElse(statement.group(3), statement.group(4)).split(",", -1)) {
        String dotted =
            requireNonNullElse(statement.group(2), "") + "." + item.strip().split("\\s", -1)[0];
        List<String> names =
            Stream.of(dotted.split("\\.")).filter(name -> !name.isEmpty()).toList();
        if (!names.isEmpty() && (dots > 0 || !standardModules.contains(names.get(0)))) {
          found.add(new Import(dots, names));
        }
      }
    }
    return found;
  }

  /** Importing a.b.c runs a, then b, then c. */
  private Stream<SourceFile> filesImportedBy(List<String> start, List<String> names) {
    List<List<String>> paths = new ArrayList<>();
    List<String> folder = start;
    for (String name : names) {
      paths.add(child(folder, name + ".py"));
      folder = child(folder, name);
      paths.add(child(folder, "__init__.py"));
    }
    return paths.stream().filter(byPath::containsKey).map(byPath::get);
  }

  static List<String> child(List<String> folder, String name) {
    return Stream.concat(folder.stream(), Stream.of(name)).toList();
  }
}
