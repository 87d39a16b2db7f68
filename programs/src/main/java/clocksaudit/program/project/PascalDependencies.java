package clocksaudit.program.project;

import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A Pascal file needs the units that it uses, and the files that it includes. Letter case does not
 * matter.
 */
final class PascalDependencies implements Dependencies {
  private static final Pattern NOT_CODE =
      Pattern.compile("(?s)//[^\n]*+|\\{(?!\\$)[^}]*+}?|\\(\\*.*?(?:\\*\\)|\\z)|'[^'\n]*+'");
  private static final Pattern USES = Pattern.compile("(?i)\\buses\\b([^;]*+)");
  private static final Pattern INCLUDE = Pattern.compile("(?i)\\{\\$I(?:NCLUDE)?\\s++([^}\\s]++)");
  private static final Pattern UNIT = Pattern.compile("(?i)\\bunit\\s++(\\w++)");

  @Override
  public List<Code> needs(Code code, Code entry, Folders folders) {
    Set<String> units =
        find(code, USES).flatMap(list -> Stream.of(list.split("\\W+"))).collect(Collectors.toSet());
    Set<String> included = find(code, INCLUDE).collect(Collectors.toSet());
    return Folders.project(code.file.folder()).stream()
        .flatMap(folder -> folders.in(folder).stream())
        .filter(
            other ->
                included.contains(other.file.name().toLowerCase(Locale.ROOT))
                    || (Dependencies.of(other.file) instanceof PascalDependencies
                        && find(other, UNIT).anyMatch(units::contains)))
        .toList();
  }

  private static Stream<String> find(Code code, Pattern pattern) {
    return code.find(pattern, () -> code.without(NOT_CODE).toLowerCase(Locale.ROOT)).stream();
  }

  @Override
  public List<String> buildArgs(
      List<Code> program, Function<List<String>, String> built, Folders folders) {
    return program.stream()
        .skip(1)
        .map(code -> built.apply(code.file.folder()))
        .distinct()
        .flatMap(folder -> Stream.of("-Fu" + folder, "-Fi" + folder))
        .toList();
  }
}
