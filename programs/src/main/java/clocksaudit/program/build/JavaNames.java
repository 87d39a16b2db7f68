package clocksaudit.program.build;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import clocksaudit.program.language.Language;
import clocksaudit.program.warm.FreshClasses;
import clocksaudit.text.Text;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Works out the names that Java insists on, whatever the author called the file. */
final class JavaNames {
  /** Any modifiers and annotations may stand between the two keywords. */
  private static final Pattern PUBLIC_TYPE =
      Pattern.compile(
          "\\bpublic\\b(?:[^;{}]|\\{}\\s*\\)){0,200}?\\b(?:class|interface|enum|record)\\s+(\\p{javaJavaIdentifierPart}+)");

  private static final Pattern PACKAGE =
      Pattern.compile(
          "\\bpackage\\s++(\\p{javaJavaIdentifierStart}[\\p{javaJavaIdentifierPart}.]*+)");
  private static final String USUAL = "Main";
  private static final String CLASS = ".class";

  private JavaNames() {}

  /**
   * The path at which the compiler looks for a source. One with no public type gets the given name.
   */
  static String path(byte[] source, Language java, String otherName) {
    // The source is read in the encodings that the compiler is given, in the same order.
    String text = new String(source, UTF_8);
    String code =
        topLevel(java.code(text.contains("\uFFFD") ? new String(source, ISO_8859_1) : text));
    Matcher type = PUBLIC_TYPE.matcher(code);
    Matcher inPackage = PACKAGE.matcher(code);
    return (inPackage.find() ? inPackage.group(1).replace('.', '/') + "/" : "")
        + (type.find() ? type.group(1) : otherName)
        + ".java";
  }

  /** The package of the source at this path in a build of several files, or nothing. */
  static String packageOf(String path) {
    return path.replace(BuildFiles.FOLDER, "").replaceFirst("/?[^/]*$", "").replace('/', '.');
  }

  /** The code with nothing between any braces. */
  private static String topLevel(String code) {
    StringBuilder top = new StringBuilder();
    int depth = 0;
    for (int i = 0; i < code.length(); i++) {
      char c = code.charAt(i);
      depth = c == '}' ? Math.max(0, depth - 1) : depth;
      if (depth == 0) {
        top.append(c);
      }
      depth += c == '{' ? 1 : 0;
    }
    return top.toString();
  }

  /**
   * The class to start, among those of the entry point at this path. Of several with a main method,
   * that is the public one, else the one that the author named the file after, else Main. It is
   * never a guess.
   */
  static String main(Map<String, byte[]> classes, String path, String ownFileName)
      throws Builder.NotCompiled {
    List<String> candidates = withMain(classes);
    String named = path.replaceFirst("\\.java$", "").replace('/', '.');
    String inPackage = named.substring(0, named.lastIndexOf('.') + 1);
    for (String name :
        List.of(named, inPackage + ownFileName.replaceFirst("\\.[^.]*$", ""), inPackage + USUAL)) {
      if (candidates.contains(name)) {
        return name;
      }
    }
    if (candidates.size() != 1) {
      throw new Builder.NotCompiled(
          candidates.isEmpty()
              ? "it has no class with a main method"
              : "%s each have a main method. Make the one to run public"
                  .formatted(Text.list(candidates, "and")),
          "");
    }
    return candidates.get(0);
  }

  private static List<String> withMain(Map<String, byte[]> classes) {
    FreshClasses loader = new FreshClasses(classes);
    return classes.keySet().stream()
        .map(name -> name.substring(0, name.length() - CLASS.length()).replace('/', '.'))
        .filter(name -> hasMain(loader, name))
        .toList();
  }

  /** Loading a class runs none of its code. */
  private static boolean hasMain(FreshClasses loader, String name) {
    try {
      return loader.mainOf(name) != null;
    } catch (ClassNotFoundException | LinkageError | SecurityException e) {
      return false;
    }
  }
}
