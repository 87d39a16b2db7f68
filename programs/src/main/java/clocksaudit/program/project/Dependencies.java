package clocksaudit.program.project;

import java.util.List;
import java.util.function.Function;

/**
 * How the sources of one language come to need each other. It goes by their text, and compiles
 * nothing.
 */
interface Dependencies {
  /** For a language whose programs are one file each. */
  Dependencies NONE = (code, entry, folders) -> List.of();

  static Dependencies of(SourceFile file) {
    return switch (file.extension()) {
      case "c", "cpp", "cc", "cxx", "c++" -> new CDependencies();
      case "java" -> new JavaDependencies();
      case "py", "py3" -> new PythonDependencies();
      case "pas", "pp", "dpr" -> new PascalDependencies();
      default -> NONE;
    };
  }

  /** The files that this one needs directly, as a part of the program with this entry point. */
  List<Code> needs(Code code, Code entry, Folders folders);

  /** Whether it is certainly meant to be run. */
  default boolean hasMain(Code code) {
    return false;
  }

  /**
   * Whether it was written to be run, although another source may use it too. Unlike {@link
   * #hasMain}, this counts Python's main guard, which helpers often have as well.
   */
  default boolean canRunAlone(Code code) {
    return hasMain(code);
  }

  /** Whether it is never a program, even if nothing needs it. */
  default boolean isNeverEntryPoint(Code code) {
    return false;
  }

  /**
   * What tells the compiler of these helpers. The function gives the path of a file or folder in
   * the build.
   */
  default List<String> buildArgs(
      List<Code> program, Function<List<String>, String> built, Folders folders) {
    return List.of();
  }
}
