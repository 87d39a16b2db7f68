package clocksaudit.program.build;

import static java.util.Objects.requireNonNull;

import clocksaudit.program.launch.RunResult;
import clocksaudit.program.warm.FreshClasses;
import clocksaudit.program.warm.JavaWarmHost;
import clocksaudit.program.warm.WarmClasses;
import clocksaudit.text.BadInputException;
import clocksaudit.text.Packaged;
import clocksaudit.text.Text;
import clocksaudit.text.UnfinishedException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A built source on one core. */
final class SourceWorkspace extends IsolatedWorkspace {
  private static final int SCRATCH_MIB = 256;

  /** The forks of a Python host share its hash seed, so it is renewed after this many runs. */
  private static final int RUNS_PER_PYTHON_HOST = 100;

  private static final Pattern LOADER_ERROR =
      Pattern.compile(
          "error while loading shared libraries.*|version `GLIBC.*not found|UnsupportedClassVersionError|Error occurred during initialization of VM");

  private final Source source;
  private final boolean warm;
  private final DataFiles data;

  SourceWorkspace(Source source, Path scratch, boolean warm)
      throws IOException, InterruptedException {
    super(source.language(), source.options(), scratch);
    this.source = source;
    this.warm = warm;
    Archive.unpack(Path.of(source.archive()), programFolder);
    data = new DataFiles(programFolder);
    if (warm) {
      useWarmHost(
          resolveToolAndExtendPath(source.command(programPath(), installHost())), SCRATCH_MIB);
    } else {
      List<String> command = resolveToolAndExtendPath(source.command(programPath(), List.of()));
      if (isOwnFile(command.get(0))) {
        checkRuns(programFolder.resolve(command.get(0).substring(programPath().length() + 1)));
      }
      useNewProcesses(command.get(0), command, source.coldHost(), SCRATCH_MIB);
    }
  }

  /** Returns the arguments that go before the program's name. */
  private List<String> installHost() throws IOException {
    if (source.language().isPython()) {
      Files.write(
          programFolder.resolve("clocks-audit-host.py"),
          Packaged.bytes(WarmClasses.class, "host.py"));
      return List.of(programPath() + "/clocks-audit-host.py");
    }
    for (Class<?> nest : List.of(JavaWarmHost.class, FreshClasses.class)) {
      for (Class<?> type : nest.getNestMembers()) {
        String name = type.getName().replace('.', '/') + ".class";
        Files.createDirectories(requireNonNull(programFolder.resolve(name).getParent()));
        Files.write(programFolder.resolve(name), Packaged.bytes(type, "/" + name));
      }
    }
    return List.of(JavaWarmHost.class.getName(), stdinPath(), programPath());
  }

  private static void checkRuns(Path binary) {
    if (Files.exists(binary) && !Files.isExecutable(binary)) {
      throw new UnfinishedException(
          "Programs cannot run from the temporary folder, which is mounted noexec. Set TMPDIR to another.");
    }
  }

  @Override
  boolean keeps(Path folder, String name) {
    return data.isUnchanged(folder, name);
  }

  @Override
  public void fill(Path folder) throws IOException {
    data.copyTo(folder);
  }

  /** Within a series, nothing would restore the data files. */
  @Override
  public boolean makesSeries() {
    return super.makesSeries() && data.isEmpty();
  }

  @Override
  public long runsPerHost() {
    return warm && source.language().isPython() ? RUNS_PER_PYTHON_HOST : Long.MAX_VALUE;
  }

  @Override
  public String version() {
    return source.sha256();
  }

  @Override
  public RunResult explain(RunResult run) {
    return withCause(
        run.stderr().isEmpty()
            ? run
            : run.withStderr(
                source
                    .origin()
                    .withOwnNames(
                        run.stderr()
                            .replace(programPath() + "/./", "")
                            .replace(programPath() + "/", ""))));
  }

  private RunResult withCause(RunResult run) {
    if (run.ending() != RunResult.Ending.CRASHED && run.ending() != RunResult.Ending.KILLED) {
      return run;
    }
    String printed = run.messages() + "\n" + Text.ends(run.output(), RunResult.MESSAGE_BYTES);
    String outOfMemory = source.language().outOfMemory();
    if (!outOfMemory.isEmpty() && Pattern.compile(outOfMemory).matcher(printed).find()) {
      return run.ended(RunResult.Ending.OUT_OF_MEMORY, "it asked for more memory than the limit");
    }
    // On the machine that built it, a loader error cannot be real, so the program printed it.
    Matcher error = LOADER_ERROR.matcher(printed);
    if (!warm && !source.wasMadeInThisJvm() && error.find()) {
      throw new BadInputException(
          "%s cannot start on an executor: %s."
              .formatted(Text.quote(source.label()), Text.brief(error.group(), 200)));
    }
    return run;
  }
}
