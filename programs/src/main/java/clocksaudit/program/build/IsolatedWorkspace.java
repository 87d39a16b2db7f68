package clocksaudit.program.build;

import clocksaudit.program.language.Language;
import clocksaudit.program.language.Toolchain;
import clocksaudit.program.launch.ColdHost;
import clocksaudit.program.launch.HostConnection;
import clocksaudit.program.launch.Sandbox;
import clocksaudit.program.launch.SandboxFiles;
import clocksaudit.program.launch.Workspace;
import clocksaudit.scratch.Scratch;
import clocksaudit.text.UnfinishedException;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * A place for a compiler or a built source: every run has the same few environment variables, and
 * is in the sandbox unless the options say otherwise. Each run of a source starts in a folder that
 * holds only its data files.
 */
abstract class IsolatedWorkspace implements Workspace {
  private static final int MAX_STACK_MIB = 8192;

  /** Processes and threads together. No solution comes near this. */
  private static final int MAX_TASKS = 2000;

  /** The folder of the program's own files, as this process knows it. */
  final Path programFolder;

  private final Language language;
  private final Source.Options options;
  private final Path scratch;
  private final Path work;
  private final List<String> hostCommand = new ArrayList<>();
  private boolean makesSeries;
  private String path = "/usr/local/bin:/usr/bin:/bin";

  IsolatedWorkspace(Language language, Source.Options options, Path scratch)
      throws IOException, InterruptedException {
    if (options.sandboxed() && !Sandbox.works()) {
      throw new UnfinishedException(
          "The sandbox works where the job was started, but not on an executor. "
              + Sandbox.obstacle().orElseThrow());
    }
    this.language = language;
    this.options = options;
    this.scratch = scratch;
    work = Files.createDirectory(scratch.resolve("work"));
    programFolder = Files.createDirectory(scratch.resolve("program"));
  }

  /** The folder of the program's own files, as the program knows it. */
  final String programPath() {
    return options.sandboxed() ? Sandbox.PROGRAM : programFolder.toString();
  }

  final String stdinPath() {
    return options.sandboxed() ? Sandbox.STDIN : scratch.resolve(STDIN).toString();
  }

  /** Has each run start this command as a new process. The sandbox shows the files of the tool. */
  final void useNewProcesses(String tool, List<String> command, ColdHost host, long scratchMib)
      throws IOException, InterruptedException {
    addSandboxAndLimits(tool, scratchMib, "");
    List<String> hostArgs = host.install(programFolder, programPath());
    makesSeries = ColdHost.makesSeries(hostArgs);
    hostCommand.addAll(hostArgs);
    hostCommand.add(stdinPath());
    hostCommand.addAll(command);
  }

  /**
   * Has this command serve as the host. Its stdin is the program's, and it reads requests from file
   * descriptor 3.
   */
  final void useWarmHost(List<String> command, long scratchMib)
      throws IOException, InterruptedException {
    addSandboxAndLimits(command.get(0), scratchMib, " 3<&0 <\"$0\"");
    hostCommand.addAll(command);
  }

  /** The command with the whole path of its tool, whose folder is added to the PATH. */
  final List<String> resolveToolAndExtendPath(List<String> command)
      throws IOException, InterruptedException {
    List<String> resolved = new ArrayList<>(command);
    if (!isOwnFile(command.get(0))) {
      Path tool = Toolchain.find(command.get(0), language);
      resolved.set(0, tool.toString());
      path = tool.getParent() + ":" + path;
    }
    return resolved;
  }

  final boolean isOwnFile(String name) {
    return name.startsWith(programPath() + "/");
  }

  /** Begins the host's command line with the sandbox, and a shell that sets the system's limits. */
  private void addSandboxAndLimits(String tool, long scratchMib, String redirections)
      throws IOException, InterruptedException {
    List<String> sandbox = List.of();
    if (options.sandboxed()) {
      sandbox =
          Sandbox.command(programFolder, scratch.resolve(STDIN), shownFiles(tool), scratchMib);
    }
    hostCommand.addAll(ColdHost.inOwnSession(sandbox));
    hostCommand.addAll(
        List.of("/bin/sh", "-c", systemLimits() + "; exec \"$@\"" + redirections, stdinPath()));
  }

  private SandboxFiles shownFiles(String executable) throws IOException, InterruptedException {
    SandboxFiles files = new SandboxFiles();
    if (!isOwnFile(executable)) {
      files.add(Toolchain.filesOf(Path.of(executable)));
    }
    for (Path prefix : Toolchain.prefixes(language)) {
      files.addInstallation(prefix);
    }
    for (String folder : language.folders()) {
      files.add(Path.of(folder));
    }
    return files;
  }

  /**
   * The stack may grow to the memory limit. The limit on processes is only a backstop behind the
   * count that {@link Supervisor} keeps, since root ignores it. It is -u in bash and -p in dash.
   */
  private String systemLimits() {
    String limits =
        "ulimit -c 0; ulimit -s %s 2>/dev/null || ulimit -s \"$(ulimit -Hs)\""
            .formatted(Math.min(options.memoryMib(), MAX_STACK_MIB) << 10);
    return options.sandboxed() && Sandbox.countsItsOwnProcesses()
        ? limits + "; { ulimit -u %s || ulimit -p %1$s; } 2>/dev/null".formatted(2 * MAX_TASKS)
        : limits;
  }

  @Override
  public ProcessBuilder host() {
    ProcessBuilder builder = new ProcessBuilder(hostCommand).directory(work.toFile());
    String home = options.sandboxed() ? Sandbox.SCRATCH : work.toString();
    Map<String, String> environment = builder.environment();
    environment.clear();
    environment.putAll(Map.of("PATH", path, "HOME", home, "TMPDIR", home, "LANG", "C.UTF-8"));
    // No judge minds a leak.
    environment.put("ASAN_OPTIONS", "detect_leaks=0:print_legend=0");
    return builder;
  }

  @Override
  public Path folder(HostConnection host) throws IOException {
    return options.sandboxed() ? Sandbox.scratch(host) : work;
  }

  /**
   * In a sandbox it deletes only files and empty folders. If anything is left, the sandbox must be
   * replaced.
   */
  @Override
  public boolean clear(Path folder) throws IOException {
    if (options.sandboxed()) {
      String[] names = folder.toFile().list();
      return names != null
          && folder.toFile().canWrite()
          && Stream.of(names)
              .allMatch(name -> keeps(folder, name) || new File(folder.toFile(), name).delete());
    }
    Scratch.empty(folder);
    return true;
  }

  /** Whether this entry of a sandbox's folder may stay for the next run. */
  boolean keeps(Path folder, String name) {
    return false;
  }

  @Override
  public boolean writesToOurDisk() {
    return !options.sandboxed();
  }

  @Override
  public long memoryKib() {
    return options.processMib(language) << 10;
  }

  @Override
  public int maxTasks() {
    return MAX_TASKS;
  }

  @Override
  public boolean makesSeries() {
    return makesSeries;
  }
}
