package clocksaudit.program.build;

import static java.nio.charset.StandardCharsets.UTF_8;

import clocksaudit.program.language.Language;
import clocksaudit.program.language.Toolchain;
import clocksaudit.program.launch.ColdHost;
import clocksaudit.program.launch.ProcessRunner;
import clocksaudit.program.launch.RunResult;
import clocksaudit.program.launch.Runner;
import clocksaudit.program.launch.TimeLimit;
import clocksaudit.program.warm.WarmClasses;
import clocksaudit.scratch.Scratch;
import clocksaudit.text.BadInputException;
import clocksaudit.text.Packaged;
import clocksaudit.text.Text;
import clocksaudit.text.UnfinishedException;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/**
 * A folder with a program's files, in which the commands of one build run one after another, under
 * limits.
 */
final class BuildFolder implements Closeable {
  private static final int MEMORY_MIB = 2048;
  private static final int SCRATCH_MIB = 1024;
  private static final int MAX_OUTPUT_BYTES = 16 << 20;

  private final Language language;
  private final Duration timeLimit;
  private final ProcessRunner runner;

  /** The time limit is for each command. */
  BuildFolder(Language language, BuildFiles files, boolean sandboxed, Duration timeLimit)
      throws IOException {
    this.language = language;
    this.timeLimit = timeLimit;
    Source.Options options = new Source.Options(MEMORY_MIB, false, sandboxed);
    runner =
        new ProcessRunner(
            "the compiler",
            scratch -> new Shell(language, options, scratch, files),
            /* warm= */ false);
  }

  /**
   * Each run is a shell that reads one command from its stdin. The folder lasts from run to run.
   */
  private static final class Shell extends IsolatedWorkspace {
    private final BuildFiles files;

    Shell(Language language, Source.Options options, Path scratch, BuildFiles files)
        throws IOException, InterruptedException {
      super(language, options, scratch);
      this.files = files;
      String tool = language.build().isBlank() ? "true" : language.tool();
      useNewProcesses(
          resolveToolAndExtendPath(List.of(tool)).get(0),
          List.of("/bin/sh"),
          ColdHost.build(),
          SCRATCH_MIB);
    }

    @Override
    public boolean clear(Path folder) {
      return true;
    }

    @Override
    public void fill(Path folder) throws IOException {
      if (Scratch.list(folder).isEmpty()) {
        files.writeTo(folder);
      }
    }
  }

  Path path() {
    return runner.folder();
  }

  /** Runs one of the language's commands. All that it prints is in the result's output. */
  RunResult runTool(List<String> command)
      throws IOException, InterruptedException, Builder.NotCompiled {
    List<String> resolved = new ArrayList<>(command);
    resolved.set(0, Toolchain.find(command.get(0), language).toString());
    return run(resolved, language.isPython() ? Packaged.text(WarmClasses.class, "build.py") : "");
  }

  RunResult run(List<String> command, String stdin)
      throws IOException, InterruptedException, Builder.NotCompiled {
    String script =
        "exec %s 2>&1 <<'END_OF_INPUT'\n%sEND_OF_INPUT\n".formatted(Text.command(command), stdin);
    RunResult run =
        runner.run(
            new Runner.Request(
                script.getBytes(UTF_8), null, null, MAX_OUTPUT_BYTES, TimeLimit.of(timeLimit)));
    return switch (run.ending()) {
      case TIMED_OUT ->
          throw new Builder.NotCompiled(
              "building it takes more than " + Text.duration(timeLimit.toMillis()), "");
      case OUT_OF_MEMORY ->
          throw new Builder.NotCompiled("building it takes more than " + MEMORY_MIB + " MiB", "");
      case KILLED ->
          throw new BadInputException(
              "The compiler was killed, perhaps because the machine ran out of memory.");
      case STARVED -> throw new UnfinishedException("The machine is too busy to build a source.");
      default -> run;
    };
  }

  @Override
  public void close() throws IOException {
    runner.close();
  }
}
