package clocksaudit.program.project;

import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A Java file needs the files of the classes that it names but does not declare. */
public final class JavaDependencies implements Dependencies {
  static final Pattern NOT_CODE =
      Pattern.compile(
          "//[^\n]*+|/\\*(?s:.*?)(?:\\*/|\\z)|\"(?:[^\"\\\\\n]++|\\\\.)*+\"|'(?:[^'\\\\\n]|\\\\.)'");

  private static final String IDENTIFIER = "\\p{javaJavaIdentifierPart}++";
  private static final String TYPE = "\\b(?:class|interface|enum|record)\\s++(" + IDENTIFIER + ")";
  private static final Pattern NAME = Pattern.compile("(" + IDENTIFIER + ")");
  private static final Pattern DOTTED_NAME = Pattern.compile("([\\p{javaJavaIdentifierPart}.]++)");
  private static final Pattern DECLARED = Pattern.compile(TYPE);
  private static final Pattern DECLARED_AT_TOP = Pattern.compile(TYPE);
  private static final Pattern PACKAGE =
      Pattern.compile("\\bpackage\\s++([\\p{javaJavaIdentifierPart}.]++)");
  private static final Pattern MAIN = Pattern.compile("\\bvoid\\s++(main)\\s*+\\(");
  private static final int MAX_PACKAGE_DEPTH = 12;

  JavaDependencies() {}

  /** A source without its comments, its literals and all that is between braces. */
  public static String topLevel(String source) {
    return Code.topLevel(NOT_CODE.matcher(source).replaceAll(" "));
  }

  @Override
  public List<Code> needs(Code code, Code entry, Folders folders) {
    Set<String> missing = new HashSet<>(find(code, NAME));
    missing.removeAll(find(code, DECLARED));
    missing.removeAll(find(entry, DECLARED));
    return Stream.concat(Stream.of(code.file.folder()), packagesNamed(code))
        .distinct()
        .flatMap(folder -> folders.in(folder).stream())
        .filter(
            other ->
                other.file.extension().equals("java")
                    && !Collections.disjoint(missing, offered(other)))
        .toList();
  }

  /**
   * From a file with a main method, others may use only the class that the file is named after.
   * That stops an undefined name from pulling in another student's program.
   */
  private Set<String> offered(Code code) {
    Set<String> types = code.find(DECLARED_AT_TOP, () -> Code.topLevel(code.without(NOT_CODE)));
    String stem = code.file.stem();
    return !hasMain(code) ? types : types.contains(stem) ? Set.of(stem) : Set.of();
  }

  /** For a name such as a.b.C, the folders a and a/b under the root of the packages. */
  private static Stream<List<String>> packagesNamed(Code code) {
    String up =
        find(code, PACKAGE).stream()
            .findFirst()
            .map(name -> name.replaceAll("[^.]+", "_").replace('.', '/').replace("_", ".."))
            .orElse("");
    List<String> root = Folders.resolve(code.file.folder(), up);
    return find(code, DOTTED_NAME).stream()
        .flatMap(
            name ->
                IntStream.range(0, name.length())
                    .filter(at -> name.charAt(at) == '.')
                    .limit(MAX_PACKAGE_DEPTH)
                    .mapToObj(
                        at -> Folders.resolve(root, name.substring(0, at).replace('.', '/'))));
  }

  private static Set<String> find(Code code, Pattern pattern) {
    return code.find(pattern, () -> code.without(NOT_CODE));
  }

  @Override
  public boolean hasMain(Code code) {
    return !find(code, MAIN).isEmpty();
  }

  /** A program runs from the class path, so it is built without these. */
  @Override
  public boolean isNeverEntryPoint(Code code) {
    return List.of("package-info", "module-info").contains(code.file.stem());
  }

  @Override
  public List<String> buildArgs(
      List<Code> program, Function<List<String>, String> built, Folders folders) {
    return program.stream().skip(1).map(code -> built.apply(code.file.path())).toList();
  }
}
