package clocksaudit.runner;

import java.lang.reflect.Modifier;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Works out the names that Java insists on, whatever the author called the file. */
final class JavaNames {
  private static final Pattern NOT_CODE =
      Pattern.compile(
          "//[^\n]*+|/\\*(?s:.*?)\\*/|\"(?:[^\"\\\\\n]++|\\\\.)*+\"|'(?:[^'\\\\\n]|\\\\.)'");
  private static final Pattern PUBLIC_TYPE =
      Pattern.compile(
          "\\bpublic\\s+(?:(?:final|abstract|strictfp)\\s+)*(?:class|interface|enum|record)\\s+([\\w$]+)");

  private JavaNames() {}

  /** A file must be named after its public top-level type. */
  static String file(String source) {
    String code = NOT_CODE.matcher(source).replaceAll(" ");
    StringBuilder topLevel = new StringBuilder();
    int depth = 0;
    for (int i = 0; i < code.length(); i++) {
      char c = code.charAt(i);
      topLevel.append(depth == 0 ? c : ' ');
      depth += c == '{' ? 1 : c == '}' ? -1 : 0;
    }
    Matcher type = PUBLIC_TYPE.matcher(topLevel);
    return (type.find() ? type.group(1) : "Main") + ".java";
  }

  /** The class with a main method. Of several, that is the one that the file is named after. */
  static String main(Map<String, byte[]> files, String file) throws Builder.NotCompiled {
    String preferred = file.replace(".java", ".class");
    FreshClasses loader = new FreshClasses(files);
    return files.keySet().stream()
        .filter(name -> name.endsWith(".class"))
        .sorted(Comparator.comparing(name -> !("/" + name).endsWith("/" + preferred)))
        .map(name -> name.substring(0, name.length() - ".class".length()).replace('/', '.'))
        .filter(name -> hasMain(loader, name))
        .findFirst()
        .orElseThrow(() -> new Builder.NotCompiled("it has no class with a main method", ""));
  }

  /** Loading a class runs none of its code. */
  private static boolean hasMain(ClassLoader loader, String name) {
    try {
      return Stream.of(Class.forName(name, false, loader).getDeclaredMethods())
          .anyMatch(
              method ->
                  method.getName().equals("main")
                      && (Runtime.version().feature() >= 25
                          || (Modifier.isStatic(method.getModifiers())
                              && List.of(method.getParameterTypes())
                                  .equals(List.of(String[].class)))));
    } catch (ClassNotFoundException | LinkageError | SecurityException e) {
      return false;
    }
  }
}
