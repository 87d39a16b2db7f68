package clocksaudit.program.build;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import clocksaudit.program.project.JavaDependencies;
import clocksaudit.program.warm.FreshClasses;
import clocksaudit.text.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** Works out the names that Java insists on, whatever the author called the file. */
final class JavaNames {
  /** Any modifiers and annotations may stand between the two keywords. */
  private static final Pattern PUBLIC_TYPE =
      Pattern.compile(
          "\\bpublic\\b(?:[^;{}]|\\{}\\s*\\)){0,200}?\\b(?:class|interface|enum|record)\\s+(\\p{javaJavaIdentifierPart}+)");

  private static final String USUAL = "Main";
  private static final String CLASS = ".class";

  private JavaNames() {}

  /**
   * A file must be named after this type. The source is read in the encodings that the compiler is
   * given, in the same order.
   */
  static Optional<String> publicType(byte[] source) {
    String text = new String(source, UTF_8);
    String topLevel =
        JavaDependencies.topLevel(text.contains("\uFFFD") ? new String(source, ISO_8859_1) : text);
    return PUBLIC_TYPE.matcher(topLevel).results().map(type -> type.group(1)).findFirst();
  }

  /**
   * The class to start. Of several with a main method, that is the public one, else the one that
   * the author named the file after, else Main. It is never a guess.
   */
  static String main(Map<String, byte[]> classes, byte[] source, String ownFileName)
      throws Builder.NotCompiled {
    List<String> candidates = withMain(classes);
    List<String> preferred = new ArrayList<>(publicType(source).stream().toList());
    preferred.addAll(List.of(ownFileName.replaceFirst("\\.[^.]*$", ""), USUAL));
    for (String name : preferred) {
      for (String candidate : candidates) {
        if (("." + candidate).endsWith("." + name)) {
          return candidate;
        }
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
