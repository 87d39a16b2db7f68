package clocksaudit.program.build;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;

import clocksaudit.program.language.Language;
import clocksaudit.program.launch.RunResult;
import clocksaudit.program.project.SourceFile;
import clocksaudit.scratch.Scratch;
import clocksaudit.text.BadInputException;
import clocksaudit.text.Text;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** One try at building a program, with one choice of flags and settings. */
record Compilation(
    Language language, BuildFiles files, BuildFolder folder, String flags, String settings) {
  /** The names of the files that are needed only while linking start with this. */
  static final String LINK_FILES = "clocks-audit-link";

  private static final Pattern UNDEFINED =
      Pattern.compile("undefined reference to .(?:\\w+::)*(\\w+)");
  private static final int MAX_MAP_BYTES = 16 << 20;

  /**
   * How a try ended.
   *
   * @param used the paths of the files that are certainly parts of the program
   */
  record Result(boolean succeeded, List<String> command, String messages, Set<String> used) {}

  /** Builds the entry point alone and then, if a symbol is missing, with the helpers. */
  Result run() throws IOException, InterruptedException, Builder.NotCompiled {
    List<String> helpers = files.helperPaths();
    Result alone = compile(files.entryPath(), language.isPython() ? helpers : List.of());
    if (language.isJava() && files.startsInHarness() && !helpers.isEmpty()) {
      return withStudentsClasses(helpers, alone);
    } else if (alone.succeeded || helpers.isEmpty() || !language.missesSymbol(alone.messages)) {
      return alone;
    } else if (!language.isJava()) {
      return linkHelpers(helpers, alone);
    }
    // javac finds a class by the name of its file, but a file may also hold other classes.
    Result together = compile(files.entryPath(), helpers);
    return new Result(
        together.succeeded,
        together.command,
        together.succeeded || together.messages.contains(alone.messages)
            ? together.messages
            : alone.messages + together.messages,
        alone.used);
  }

  /**
   * A Java harness may load a class by its name, which javac cannot see. So the student's other
   * classes are compiled too. They may fail only if the harness has found what it needs without
   * them.
   */
  private Result withStudentsClasses(List<String> helpers, Result alone)
      throws IOException, InterruptedException, Builder.NotCompiled {
    List<String> students = helpers.stream().filter(path -> !files.isOfHarness(path)).toList();
    if (students.isEmpty() || (alone.succeeded && alone.used.containsAll(students))) {
      return alone;
    }
    Result together = compile(files.entryPath(), helpers);
    if (together.succeeded) {
      return together;
    } else if (alone.succeeded && students.stream().anyMatch(alone.used::contains)) {
      return alone;
    }
    // An error of the student's own explains more than what it causes in the harness.
    Result own = compile(students.get(0), students.subList(1, students.size()));
    return own.succeeded
        ? new Result(false, together.command, packageError(students) + together.messages, Set.of())
        : own;
  }

  /** A line in the compiler's form if none of the student's classes is in the harness's package. */
  private String packageError(List<String> students) {
    String ofHarness = JavaNames.packageOf(files.entryPath());
    String first = JavaNames.packageOf(students.get(0));
    return first.isEmpty()
            || students.stream().map(JavaNames::packageOf).anyMatch(ofHarness::equals)
        ? ""
        : "%s: error: it is in the package %s, and the harness is not\n"
            .formatted(files.fileAt(students.get(0)).name(), first);
  }

  private Result compile(String source, List<String> helpers)
      throws IOException, InterruptedException, Builder.NotCompiled {
    List<String> folders =
        files.folders().stream()
            .flatMap(
                path ->
                    Language.args(language.folderFlags(), Map.of("folder", List.of(path))).stream())
            .toList();
    List<String> command =
        Language.args(
            language.build(),
            Map.of(
                "flags",
                Language.split(flags),
                "settings",
                Language.split(settings),
                "source",
                List.of(source),
                "helpers",
                helpers,
                "folders",
                folders,
                "folder",
                List.of(".")));
    // A language with no build runs a command that does nothing, which leaves just the source.
    RunResult run = command.isEmpty() ? folder.run(List.of("true"), "") : folder.runTool(command);
    return new Result(
        run.ending() == RunResult.Ending.WELL, command, run.output(), files.readIn(folder.path()));
  }

  /**
   * The linker takes from an archive just the objects that it needs. A helper that does not compile
   * is left out.
   */
  private Result linkHelpers(List<String> helpers, Result alone)
      throws IOException, InterruptedException, Builder.NotCompiled {
    Map<String, String> sources = new LinkedHashMap<>();
    StringBuilder errors = new StringBuilder();
    for (String helper : helpers) {
      Result compiled = compile(helper, List.of("-c"));
      if (compiled.succeeded) {
        String object = LINK_FILES + sources.size() + ".o";
        folder.run(List.of("mv", "solution", object), "");
        sources.put(object, helper);
      } else {
        errors.append(compiled.messages);
      }
    }
    Result linked = link(List.copyOf(sources.keySet()));
    List<String> taken = takenOf(sources.keySet());
    List<String> left =
        sources.keySet().stream().filter(object -> !taken.contains(object)).toList();
    if (linked.succeeded && !left.isEmpty()) {
      // If another order makes the linker take another object, two files define the same symbol.
      link(Stream.concat(left.stream(), taken.stream()).toList());
      List<String> rivals = takenOf(left);
      if (!rivals.isEmpty()) {
        List<String> displaced = new ArrayList<>(taken);
        displaced.removeAll(takenOf(taken));
        String other = displaced.isEmpty() ? taken.get(0) : displaced.get(0);
        throw ambiguous(
            files.fileAt(requireNonNull(sources.get(other))),
            files.fileAt(requireNonNull(sources.get(rivals.get(0)))));
      }
    }
    for (String broken : helpers) {
      // If a helper that does not compile may define a missing symbol, another file's version of
      // that symbol must not be linked in its place.
      if (linked.succeeded
          && !sources.containsValue(broken)
          && mayDefineAny(broken, alone.messages)) {
        return new Result(false, linked.command, errors.toString(), Set.of());
      }
    }
    Set<String> used = new HashSet<>(alone.used);
    taken.forEach(object -> used.add(requireNonNull(sources.get(object))));
    return new Result(
        linked.succeeded, linked.command, (linked.succeeded ? "" : errors) + linked.messages, used);
  }

  /**
   * Whether a source names a symbol that the linker has called undefined. A test does not count,
   * since it names the symbol only to call it.
   */
  private boolean mayDefineAny(String source, String linkerMessages) {
    Set<String> words = new HashSet<>(List.of(files.textAt(source).split("\\W+")));
    return !files.fileAt(source).looksLikeATest()
        && UNDEFINED
            .matcher(linkerMessages)
            .results()
            .anyMatch(symbol -> words.contains(symbol.group(1)));
  }

  private Result link(List<String> objects)
      throws IOException, InterruptedException, Builder.NotCompiled {
    Scratch.deleteAndResolve(folder.path(), LINK_FILES + ".a");
    folder.run(
        Stream.concat(Stream.of("ar", "rcs", LINK_FILES + ".a"), objects.stream()).toList(), "");
    return compile(
        files.entryPath(), List.of(LINK_FILES + ".a", "-Wl,-Map=" + LINK_FILES + ".map"));
  }

  /** Those of the objects that the last link has taken. */
  private List<String> takenOf(Collection<String> objects) {
    byte[] bytes = Scratch.read(folder.path().resolve(LINK_FILES + ".map"), MAX_MAP_BYTES);
    String map = bytes == null ? "" : new String(bytes, ISO_8859_1);
    return objects.stream().filter(object -> map.contains("(" + object + ")")).toList();
  }

  static BadInputException ambiguous(SourceFile one, SourceFile other) {
    return new BadInputException(
        "Both %s and %s define something that the program needs. Remove one of them."
            .formatted(Text.quote(one.joinedPath()), Text.quote(other.joinedPath())));
  }
}
