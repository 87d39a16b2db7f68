package clocksaudit.program.project;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A Python file needs the modules and packages that it imports. */
final class PythonDependencies implements Dependencies {
  private static final Pattern NOT_CODE =
      Pattern.compile("(?s)#[^\n]*+|\"{3}.*?\"{3}|'{3}.*?'{3}|\"[^\"\n]*+\"|'[^'\n]*+'|\\\\\r?\n");
  private static final Pattern IMPORT =
      Pattern.compile("(?U)\\b((?:from\\s++[\\w.]++\\s++)?import\\b[ \t]*+(?:\\([^)]*+|[^\n;]*+))");
  private static final Pattern MAIN_GUARD = Pattern.compile("\\bif\\b[ (]*+(__name__)");
  private static final Pattern PARTS =
      Pattern.compile("(?s)(?:from\\s++(\\.*+)(\\S*+)\\s++)?import[\\s(]*+(.*)");

  @Override
  public List<Code> needs(Code code, Code entry, Folders folders) {
    List<Code> needed = new ArrayList<>();
    for (String statement : code.find(IMPORT, () -> code.without(NOT_CODE))) {
      Matcher parts = PARTS.matcher(statement);
      if (parts.matches()) {
        int dots = requireNonNullElse(parts.group(1), "").length();
        List<String> start =
            dots == 0
                ? entry.file.folder()
                : Folders.resolve(code.file.folder(), "../".repeat(dots - 1));
        for (String name : parts.group(3).split(",", -1)) {
          needed.addAll(
              along(
                  start,
                  requireNonNullElse(parts.group(2), "") + "." + name.strip().split("\\s", -1)[0],
                  folders));
        }
      }
    }
    return needed;
  }

  /** Importing a.b.c runs a, then b, then c. */
  private static List<Code> along(List<String> start, String dottedName, Folders folders) {
    List<Code> modules = new ArrayList<>();
    List<String> folder = start;
    for (String name : dottedName.split("\\.", -1)) {
      if (!name.isEmpty()) {
        folders.at(folder, name + ".py").ifPresent(modules::add);
        folder = Folders.resolve(folder, name);
        folders.at(folder, "__init__.py").ifPresent(modules::add);
      }
    }
    return modules;
  }

  @Override
  public boolean canRunAlone(Code code) {
    return !code.find(MAIN_GUARD, () -> code.without(NOT_CODE)).isEmpty();
  }

  @Override
  public boolean isNeverEntryPoint(Code code) {
    return code.file.name().equals("__init__.py");
  }

  @Override
  public List<String> buildArgs(
      List<Code> program, Function<List<String>, String> built, Folders folders) {
    return program.stream().skip(1).map(code -> built.apply(code.file.path())).toList();
  }
}
