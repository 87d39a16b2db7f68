package clocksaudit.program.build;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import clocksaudit.program.Program;
import clocksaudit.program.language.Language;
import clocksaudit.program.launch.ColdHost;
import clocksaudit.program.launch.ProcessRunner;
import clocksaudit.program.launch.RunResult;
import clocksaudit.program.launch.Runner;
import clocksaudit.program.launch.TimeLimit;
import clocksaudit.program.project.Project;
import clocksaudit.program.warm.JavaWarmHost;
import clocksaudit.program.warm.WarmClasses;
import clocksaudit.scratch.Scratch;
import clocksaudit.text.BadInputException;
import clocksaudit.text.Packaged;
import clocksaudit.text.Text;
import clocksaudit.text.UnfinishedException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Builds a source file as a judge would, under limits and, if it is to run in one, in the sandbox.
 */
public final class Builder {

  private static final long MAX_BUILT_MIB = 256;
  private static final int MAX_MESSAGES_LENGTH = 3000;
  private static final int MEMORY_MIB = 2048;
  private static final int SCRATCH_MIB = 1024;
  private static final int MAX_OUTPUT_BYTES = 16 << 20;
  private static final String IN_FOLDER = "{folder}/";

  /** Once this many settings have given the same error, the others are not tried. */
  private static final int MAX_REPEATS_OF_AN_ERROR = 4;

  /** build.py writes this file only if the warm host may run the program. */
  private static final String PYTHON_MODULES = "clocks-audit-modules";

  private final Language language;
  private final Source.Options options;
  private final Duration timeLimit;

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

  /** The time limit is for each try. */
  public Builder(Language language, Source.Options options, Duration timeLimit) {
    this.language = language;
    this.options = options;
    this.timeLimit = timeLimit;
  }

  /**
   * Reads the files once, so that no later change to them has any part in the audit.
   *
   * @throws BadInputException if the language's tools are missing or cannot start
   */
  public Source build(Project project, String label)
      throws IOException, InterruptedException, NotCompiled {
    BuildFiles files = new BuildFiles(project, language);
    Source.Origin origin = files.origin(label);
    String firstMessages = null;
    Map<String, String> errorsBySettings = new HashMap<>();
    for (String flags : options.sanitize() ? List.of(language.sanitize()) : language.flags()) {
      for (String settings : language.settings()) {
        // A compile error would recur with any other flags.
        if (errorsBySettings.containsKey(settings)
            || keepsGivingOneError(errorsBySettings.values())) {
          continue;
        }
        List<String> command = command(files, flags, settings);
        // A language with no build runs a command that does nothing, which leaves just the source.
        try (ProcessRunner runner = runner(command.isEmpty() ? List.of("true") : command, files)) {
          RunResult run = run(runner);
          if (run.ending() == RunResult.Ending.WELL) {
            return collect(
                runner.folder(),
                origin,
                project.entryPoint().name(),
                files,
                Text.command(command),
                run);
          }
          firstMessages = requireNonNullElse(firstMessages, messagesOf(run));
          language
              .firstCompileError(run.stderr())
              .ifPresent(error -> errorsBySettings.put(settings, error));
        }
      }
    }
    checkToolStarts(files);
    String messages = origin.withOwnNames(requireNonNull(firstMessages));
    String hint =
        language.hintsFor(messages).stream()
            .findFirst()
            .map(sentence -> ". " + sentence.replaceFirst("\\.$", ""))
            .orElse("");
    throw new NotCompiled("it does not compile" + hint, messages);
  }

  private boolean isJava() {
    return language.warmHost() == Language.WarmHost.JAVA;
  }

  private boolean isPython() {
    return language.warmHost() == Language.WarmHost.PYTHON;
  }

  private static boolean keepsGivingOneError(Collection<String> errors) {
    return errors.stream()
        .anyMatch(error -> Collections.frequency(errors, error) >= MAX_REPEATS_OF_AN_ERROR);
  }

  private List<String> command(BuildFiles files, String flags, String settings) {
    return Language.args(
        language.build(),
        Map.of(
            "flags",
            Language.split(flags),
            "settings",
            Language.split(settings),
            "source",
            List.of(files.entryPath()),
            "helpers",
            files.helperArgs(),
            "folder",
            List.of(".")));
  }

  private ProcessRunner runner(List<String> command, BuildFiles files) throws IOException {
    Source.Options forTools = new Source.Options(MEMORY_MIB, false, options.sandboxed());
    return new ProcessRunner(
        command.get(0),
        scratch -> {
          IsolatedWorkspace workspace =
              new IsolatedWorkspace(language, forTools, scratch) {
                @Override
                public void fill(Path folder) throws IOException {
                  files.writeTo(folder);
                }
              };
          workspace.useNewProcesses(command, ColdHost.build(), SCRATCH_MIB);
          return workspace;
        },
        /* warm= */ false);
  }

  private RunResult run(ProcessRunner runner)
      throws IOException, InterruptedException, NotCompiled {
    byte[] input = isPython() ? Packaged.bytes(WarmClasses.class, "build.py") : new byte[0];
    RunResult run =
        runner.run(
            new Runner.Request(input, null, null, MAX_OUTPUT_BYTES, TimeLimit.of(timeLimit)));
    return switch (run.ending()) {
      case TIMED_OUT ->
          throw new NotCompiled(
              "building it takes more than " + Text.duration(timeLimit.toMillis()), "");
      case OUT_OF_MEMORY ->
          throw new NotCompiled("building it takes more than " + MEMORY_MIB + " MiB", "");
      case KILLED ->
          throw new BadInputException(
              "The compiler was killed, perhaps because the machine ran out of memory.");
      case STARVED -> throw new UnfinishedException("The machine is too busy to build a source.");
      default -> run;
    };
  }

  private static String messagesOf(RunResult run) {
    String messages = run.output() + run.stderr();
    return Text.head(messages.strip(), MAX_MESSAGES_LENGTH);
  }

  /** A tool that fails even to say where it is installed is at fault, and the source is not. */
  private void checkToolStarts(BuildFiles files)
      throws IOException, InterruptedException, NotCompiled {
    if (language.installation().isBlank()) {
      return;
    }
    try (ProcessRunner runner =
        runner(Language.split(language.tool() + " " + language.installation()), files)) {
      RunResult run = run(runner);
      if (run.ending() != RunResult.Ending.WELL) {
        throw new BadInputException(
            "%s cannot start%s."
                .formatted(
                    language.tool(),
                    options.sandboxed()
                        ? " in the sandbox. If it needs more folders, add them to 'folders' in conf/languages.toml"
                        : ""),
            messagesOf(run));
      }
    }
  }

  private Source collect(
      Path folder,
      Source.Origin origin,
      String ownName,
      BuildFiles sources,
      String build,
      RunResult run)
      throws IOException, InterruptedException, NotCompiled {
    String file = sources.entryPath();
    List<Path> files;
    try (Stream<Path> made = Files.walk(folder)) {
      files = made.filter(path -> Files.isRegularFile(path, NOFOLLOW_LINKS)).toList();
    }
    if (files.stream().mapToLong(Scratch::size).sum() > MAX_BUILT_MIB << 20) {
      throw new NotCompiled(
          "what it builds is larger than the limit of " + MAX_BUILT_MIB + " MiB", "");
    }
    String first = Language.split(language.run()).get(0);
    if (first.startsWith(IN_FOLDER)
        && !files.contains(
            folder
                .resolve(first.substring(IN_FOLDER.length()).replace("{source}", file))
                .normalize())) {
      throw new NotCompiled("it compiles, but not to a program", "");
    }
    Map<String, byte[]> classes = isJava() ? JavaWarmHost.classes(folder) : Map.of();
    String main = isJava() ? JavaNames.main(classes, sources.entryText(), ownName) : null;
    WarmClasses warmClasses = new WarmClasses(classes);
    boolean isRefusedPython = isPython() && !Files.exists(folder.resolve(PYTHON_MODULES));
    return new Source(
        Program.newId(),
        origin,
        language,
        options,
        file,
        main,
        build,
        language.hintsFor(run.output() + run.stderr()),
        isRefusedPython ? Text.brief(run.output().strip(), 100) : warmClasses.refusal(),
        Archive.pack(folder, files, warmClasses.files()).toString(),
        ColdHost.build());
  }
}
