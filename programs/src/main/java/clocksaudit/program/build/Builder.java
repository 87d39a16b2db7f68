package clocksaudit.program.build;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import clocksaudit.program.Program;
import clocksaudit.program.language.Language;
import clocksaudit.program.launch.ColdHost;
import clocksaudit.program.launch.RunResult;
import clocksaudit.program.project.Project;
import clocksaudit.program.project.SourceFile;
import clocksaudit.program.warm.JavaWarmHost;
import clocksaudit.program.warm.WarmClasses;
import clocksaudit.scratch.Scratch;
import clocksaudit.text.BadInputException;
import clocksaudit.text.Text;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;

/** Builds a program as a judge would, under limits and, if it is to run in one, in the sandbox. */
public final class Builder {
  private static final long MAX_BUILT_MIB = 256;
  private static final int MAX_MESSAGES_LENGTH = 3000;
  private static final String IN_FOLDER = "{folder}/";

  /** Once this many settings have given the same error, the others are not tried. */
  private static final int MAX_REPEATS_OF_AN_ERROR = 4;

  /** build.py writes this file only if the warm host may run the program. */
  private static final String PYTHON_MODULES = "clocks-audit-modules";

  /** build.py writes this script if the entry point must be started as a module of its package. */
  private static final String PYTHON_STARTER = "clocks-audit-start.py";

  private final Language language;
  private final Source.Options options;
  private final Duration timeLimit;

  /** A program, with its data files and those of its sources that it certainly uses. */
  public record Built(Source source, Set<SourceFile> used) {}

  /** The source cannot be built, which is its author's to mend. */
  public static final class NotCompiled extends Exception {
    private final String messages;

    NotCompiled(String why, String messages) {
      super(why);
      this.messages = messages;
    }

    /** What the compiler said. */
    public String messages() {
      return messages;
    }
  }

  /** The time limit is for each command of the build. */
  public Builder(Language language, Source.Options options, Duration timeLimit) {
    this.language = language;
    this.options = options;
    this.timeLimit = timeLimit;
  }

  /**
   * Reads the files once, so that no later change to them has any part in the audit.
   *
   * @throws BadInputException if the language's tools are missing or cannot start, or if it is not
   *     clear which files are meant
   */
  public Built build(Project project, String label)
      throws IOException, InterruptedException, NotCompiled {
    BuildFiles files = new BuildFiles(project, language);
    String firstMessages = null;
    Map<String, String> errorsBySettings = new HashMap<>();
    for (String flags : options.sanitize() ? List.of(language.sanitize()) : language.flags()) {
      for (String settings : language.settings()) {
        // A compile error would recur with any other flags.
        if (errorsBySettings.containsKey(settings)
            || keepsGivingOneError(errorsBySettings.values())) {
          continue;
        }
        try (BuildFolder folder =
            new BuildFolder(language, files, options.sandboxed(), timeLimit)) {
          Compilation.Result result =
              new Compilation(language, files, folder, flags, settings).run();
          if (result.succeeded()) {
            Source source = collect(folder.path(), files, result, label);
            return new Built(
                source,
                Stream.concat(result.used().stream().map(files::fileAt), files.dataFiles())
                    .collect(Collectors.toSet()));
          }
          firstMessages = requireNonNullElse(firstMessages, result.messages());
          language
              .firstCompileError(result.messages())
              .ifPresent(error -> errorsBySettings.put(settings, error));
        }
      }
    }
    checkToolStarts(files);
    String messages =
        brief(files.origin(label, Set.of()).withOwnNames(requireNonNull(firstMessages)));
    String hint =
        language.hintsFor(messages.replaceAll(".*warning: .*", "")).stream()
            .findFirst()
            .map(sentence -> ". " + sentence.replaceFirst("\\.$", ""))
            .orElse("");
    throw new NotCompiled("it does not compile" + hint, messages);
  }

  private static boolean keepsGivingOneError(Collection<String> errors) {
    return errors.stream()
        .anyMatch(error -> Collections.frequency(errors, error) >= MAX_REPEATS_OF_AN_ERROR);
  }

  private static String brief(String messages) {
    return Text.head(messages.strip(), MAX_MESSAGES_LENGTH);
  }

  /** A tool that fails even to say where it is installed is at fault, and the source is not. */
  private void checkToolStarts(BuildFiles files)
      throws IOException, InterruptedException, NotCompiled {
    if (language.installation().isBlank()) {
      return;
    }
    try (BuildFolder folder = new BuildFolder(language, files, options.sandboxed(), timeLimit)) {
      RunResult run =
          folder.runTool(Language.split(language.tool() + " " + language.installation()));
      if (run.ending() != RunResult.Ending.WELL) {
        throw new BadInputException(
            "%s cannot start%s."
                .formatted(
                    language.tool(),
                    options.sandboxed()
                        ? " in the sandbox. If it needs more folders, add them to 'folders' in conf/languages.toml"
                        : ""),
            brief(run.output()));
      }
    }
  }

  private Source collect(Path folder, BuildFiles sources, Compilation.Result result, String label)
      throws IOException, InterruptedException, NotCompiled {
    Set<String> read = sources.readIn(folder);
    sources.checkUnambiguous(read);
    Set<String> parts = sources.partsOfProgram(read);
    String entry = sources.entryPath();
    List<Path> files =
        filesToKeep(
            folder,
            path ->
                parts.contains(path)
                    || !(sources.paths().contains(path) || path.startsWith(Compilation.LINK_FILES)),
            entry);
    Map<String, byte[]> classes = language.isJava() ? classes(folder, files) : Map.of();
    WarmClasses warmClasses = new WarmClasses(classes);
    boolean needsNewProcess = language.isPython() && !Files.exists(folder.resolve(PYTHON_MODULES));
    Map<String, byte[]> more = sources.dataByPath();
    more.putAll(warmClasses.refusal() == null ? warmClasses.files() : Map.of());
    return new Source(
        Program.newId(),
        sources.origin(label, parts),
        language,
        options,
        Files.exists(folder.resolve(PYTHON_STARTER)) ? PYTHON_STARTER : entry,
        language.isJava()
            ? JavaNames.main(
                classes, entry.replace(BuildFiles.FOLDER, ""), sources.fileAt(entry).name())
            : null,
        Text.command(result.command()).replace(BuildFiles.FOLDER, "./"),
        language.hintsFor(result.messages()),
        needsNewProcess
            ? Text.brief(result.messages().strip().replaceFirst("(?s).*\n", ""), 100)
            : warmClasses.refusal(),
        Archive.pack(folder, files, more).toString(),
        ColdHost.build());
  }

  private List<Path> filesToKeep(Path folder, Predicate<String> isKept, String entry)
      throws IOException, NotCompiled {
    List<Path> files;
    try (Stream<Path> made = Files.walk(folder)) {
      files =
          made.filter(
                  path ->
                      Files.isRegularFile(path, NOFOLLOW_LINKS)
                          && isKept.test(folder.relativize(path).toString()))
              .toList();
    }
    if (files.stream().mapToLong(Scratch::size).sum() > MAX_BUILT_MIB << 20) {
      throw new NotCompiled(
          "what it builds is larger than the limit of " + MAX_BUILT_MIB + " MiB", "");
    }
    String first = Language.split(language.run()).get(0);
    if (first.startsWith(IN_FOLDER)
        && !files.contains(
            folder
                .resolve(first.substring(IN_FOLDER.length()).replace("{source}", entry))
                .normalize())) {
      throw new NotCompiled("it compiles, but not to a program", "");
    }
    return files;
  }

  /**
   * The classes on the program's class path, by their paths: its own, and then those of the
   * harness's jars.
   */
  private static Map<String, byte[]> classes(Path folder, List<Path> files) throws IOException {
    Map<String, byte[]> classes = JavaWarmHost.classes(folder);
    classes.keySet().removeIf(path -> path.startsWith(BuildFiles.FOLDER));
    for (Path jar :
        files.stream()
            .filter(file -> file.startsWith(folder.resolve(BuildFiles.JARS)))
            .sorted()
            .toList()) {
      try (ZipInputStream zip = new ZipInputStream(Files.newInputStream(jar, NOFOLLOW_LINKS))) {
        for (ZipEntry entry = zip.getNextEntry(); entry != null; entry = zip.getNextEntry()) {
          if (entry.getName().matches("[^.-]+\\.class")) {
            classes.putIfAbsent(entry.getName(), zip.readAllBytes());
          }
        }
      }
    }
    return classes;
  }
}
