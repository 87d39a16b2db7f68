package clocksaudit.program.project;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A C or C++ file needs what it includes, and any file without main that defines what it only
 * declares.
 */
final class CDependencies implements Dependencies {
  private static final Pattern COMMENTS = Pattern.compile("//[^\n]*+|/\\*(?s:.*?)(?:\\*/|\\z)");
  private static final Pattern NOT_CODE =
      Pattern.compile(
          "(?m)^[ \t]*+#[^\n]*+|(?:extern\\s*+\"C\"|namespace\\s++[\\w:]++)\\s*+\\{|"
              + JavaDependencies.NOT_CODE.pattern());
  private static final String PARAMETERS = "\\s*+\\((?:[^;{}()]++|\\([^;{}()]*+\\))*+\\)";

  private static final Pattern INCLUDE =
      Pattern.compile("(?m)^[ \t]*+#[ \t]*+include[ \t]*+[\"<]([^\">\n]++)");
  private static final Pattern MAIN = Pattern.compile("\\b(main)\\s*+\\(");
  private static final Pattern NAME = Pattern.compile("(\\w++)");
  private static final Pattern DECLARED = Pattern.compile("\\b(\\w++)(?=" + PARAMETERS + "\\s*+;)");
  private static final Pattern EXTERN = Pattern.compile("\\bextern\\b([^;(){}]*+);");
  private static final Pattern DEFINED =
      Pattern.compile(
          "\\b(?!const\\b)([A-Za-z_]\\w*+)(?="
              + PARAMETERS
              + "[\\w\\s]*+[{:]|\\s*+(?:\\[[^\\];]*+\\]\\s*+)*+[=;])");

  @Override
  public List<Code> needs(Code code, Code entry, Folders folders) {
    List<Code> needed = new ArrayList<>(included(code, entry, folders));
    Set<String> missing = new HashSet<>(declared(code));
    missing.removeAll(defined(code));
    missing.removeAll(defined(entry));
    if (!missing.isEmpty()) {
      nearby(code, entry)
          .flatMap(folder -> folders.in(folder).stream())
          .filter(unit -> Dependencies.of(unit.file) instanceof CDependencies && !hasMain(unit))
          .filter(unit -> !Collections.disjoint(missing, defined(unit)))
          .forEach(needed::add);
    }
    return needed;
  }

  private static Stream<List<String>> nearby(Code code, Code entry) {
    return Stream.of(code, entry)
        .flatMap(each -> Folders.project(each.file.folder()).stream())
        .distinct();
  }

  /**
   * An include with the wrong letter case or with backslashes still counts as a dependency. The
   * user then sees the compiler's error, as from a judge, and is not told that there are several
   * programs.
   */
  private static List<Code> included(Code code, Code entry, Folders folders) {
    return code.find(INCLUDE, () -> code.without(COMMENTS)).stream()
        .flatMap(
            name ->
                Stream.concat(
                        nearby(code, entry).flatMap(folder -> folders.at(folder, name).stream()),
                        nearby(code, entry)
                            .flatMap(folder -> folders.atIgnoringCase(folder, name).stream()))
                    .limit(1))
        .toList();
  }

  /** A header may declare things inside classes, so all its names count. */
  private static Set<String> declared(Code code) {
    if (SourceFile.isHeader(code.file.name())) {
      return code.find(NAME, () -> code.without(NOT_CODE));
    }
    Set<String> names = new HashSet<>(code.find(DECLARED, () -> topLevel(code)));
    code.find(EXTERN, () -> topLevel(code))
        .forEach(words -> names.addAll(List.of(words.split("\\W+"))));
    return names;
  }

  /** The functions and variables at the top level. */
  private static Set<String> defined(Code code) {
    return code.find(
        DEFINED,
        () ->
            topLevel(code)
                .replaceAll("\\b(?:extern|using|typedef)\\b[^;{]*+;|\\([^(){};]*+\\)\\s*+;", " "));
  }

  private static String topLevel(Code code) {
    return Code.topLevel(code.without(NOT_CODE));
  }

  @Override
  public boolean hasMain(Code code) {
    return !code.find(MAIN, () -> code.without(NOT_CODE)).isEmpty();
  }

  @Override
  public List<String> buildArgs(
      List<Code> program, Function<List<String>, String> built, Folders folders) {
    Set<Code> included =
        program.stream()
            .flatMap(code -> included(code, program.get(0), folders).stream())
            .collect(Collectors.toSet());
    Stream<String> searched =
        program.stream()
            .flatMap(code -> Folders.project(code.file.folder()).stream())
            .map(built)
            .filter(folder -> !folder.isEmpty())
            .distinct()
            .map(folder -> "-I" + folder);
    Stream<String> units =
        program.stream()
            .skip(1)
            .filter(code -> !included.contains(code))
            .map(code -> built.apply(code.file.path()));
    return Stream.concat(searched, units).toList();
  }
}
