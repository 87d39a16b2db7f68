package clocksaudit.program.language;

import clocksaudit.text.TomlFile;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/**
 * How the sources of one language are built and run. conf/languages.toml explains each part.
 *
 * @param suffixes its extensions in lower case, each with its dot
 * @param main empty if any source may be a program
 */
public record Language(
    List<String> suffixes,
    String main,
    String notCode,
    String standardModules,
    String folderFlags,
    String missingSymbol,
    String install,
    String locate,
    String installation,
    String build,
    List<String> flags,
    List<String> settings,
    String compileError,
    String sanitize,
    String run,
    String outOfMemory,
    int overheadMib,
    WarmHost warmHost,
    List<String> folders,
    Map<String, String> hints)
    implements Serializable {

  private static final int MAX_OVERHEAD_MIB = 1 << 20;

  /** What can run a program of the language without starting a new process. */
  public enum WarmHost {
    NONE,
    JAVA,
    PYTHON
  }

  static Language read(TomlFile table) {
    table.allowing(
        "extensions",
        "main",
        "not_code",
        "standard_modules",
        "folder_flags",
        "missing_symbol",
        "install",
        "locate",
        "installation",
        "build",
        "flags",
        "settings",
        "compile_error",
        "sanitize",
        "run",
        "out_of_memory",
        "overhead",
        "host",
        "folders",
        "hints");

    TomlFile hintTable = table.table("hints");
    Map<String, String> hints = new TreeMap<>();
    hintTable
        .keys()
        .forEach(key -> hints.put(checkedPattern(hintTable, key, key), hintTable.name(key)));
    return new Language(
        table.texts("extensions", List.of()).stream()
            .map(name -> "." + name.replaceFirst("^\\.", "").toLowerCase(Locale.ROOT))
            .toList(),
        pattern(table, "main"),
        pattern(table, "not_code"),
        table.text("standard_modules", ""),
        table.text("folder_flags", ""),
        pattern(table, "missing_symbol"),
        table.text("install", "it"),
        table.text("locate", ""),
        table.text("installation", ""),
        table.text("build", ""),
        choices(table, "flags"),
        choices(table, "settings"),
        pattern(table, "compile_error"),
        table.text("sanitize", ""),
        table.name("run"),
        pattern(table, "out_of_memory"),
        table.has("overhead") ? table.number("overhead", 0, MAX_OVERHEAD_MIB) : 0,
        WarmHost.valueOf(
            table.choice("host", List.of("none", "java", "python")).toUpperCase(Locale.ROOT)),
        table.texts("folders", List.of()),
        hints);
  }

  private static String pattern(TomlFile table, String key) {
    return checkedPattern(table, key, table.text(key, ""));
  }

  private static String checkedPattern(TomlFile table, String key, String pattern) {
    try {
      return Pattern.compile(pattern).pattern();
    } catch (PatternSyntaxException e) {
      throw table.bad(key, "this is not a regular expression: " + e.getDescription());
    }
  }

  public boolean isSource(String fileName) {
    return suffixes.stream().anyMatch(fileName.toLowerCase(Locale.ROOT)::endsWith);
  }

  public boolean isJava() {
    return warmHost == WarmHost.JAVA;
  }

  public boolean isPython() {
    return warmHost == WarmHost.PYTHON;
  }

  /** A source's text with a space for each comment and literal. */
  public String code(String text) {
    return notCode.isEmpty() ? text : text.replaceAll(notCode, " ");
  }

  /** Whether a source has a main function or, in Python, a main guard. */
  public boolean hasMain(String text) {
    return Pattern.compile(main).matcher(code(text)).find();
  }

  /**
   * Whether a build that failed with these messages may succeed with more of the program's sources.
   */
  public boolean missesSymbol(String messages) {
    return !missingSymbol.isEmpty() && Pattern.compile(missingSymbol).matcher(messages).find();
  }

  /** The hints for what a compiler or a run has printed. */
  public List<String> hintsFor(String messages) {
    return hints.entrySet().stream()
        .filter(hint -> Pattern.compile(hint.getKey()).matcher(messages).find())
        .map(Map.Entry::getValue)
        .toList();
  }

  /** The first error in a compiler's messages that is about the source, and not about linking. */
  public Optional<String> firstCompileError(String messages) {
    return Pattern.compile(compileError)
        .matcher(messages)
        .results()
        .map(MatchResult::group)
        .filter(error -> !error.isEmpty())
        .findFirst();
  }

  private static List<String> choices(TomlFile table, String key) {
    List<String> choices = table.texts(key, List.of());
    return choices.isEmpty() ? List.of("") : choices;
  }

  /** The name of the tool that builds a source or, if there is no build, that runs it. */
  public String tool() {
    return split(build.isBlank() ? run : build).get(0);
  }

  /** A command's arguments. One that is just a placeholder may stand for any number of them. */
  public static List<String> args(String command, Map<String, List<String>> values) {
    Pattern placeholder = Pattern.compile("\\{(\\w+)}");
    List<String> args = new ArrayList<>();
    for (String word : split(command)) {
      Matcher matcher = placeholder.matcher(word);
      if (matcher.matches() && values.containsKey(matcher.group(1))) {
        args.addAll(values.get(matcher.group(1)));
      } else {
        args.add(
            matcher.replaceAll(
                found ->
                    Matcher.quoteReplacement(
                        String.join(
                            " ", values.getOrDefault(found.group(1), List.of(found.group()))))));
      }
    }
    return args;
  }

  public static List<String> split(String args) {
    return args.isBlank() ? List.of() : List.of(args.strip().split("\\s+"));
  }
}
