package clocksaudit.runner;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import clocksaudit.message.Packaged;
import clocksaudit.message.Text;
import clocksaudit.message.UnfinishedException;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A built source on one core. Each run starts in an empty folder, with the same few variables. */
final class SourceWorkspace implements Workspace {
  private static final int MAX_STACK_MIB = 8192;

  /** A sanitizer keeps freed blocks aside, beside its shadow of all memory. */
  private static final int SANITIZER_MIB = 512;

  private static final Pattern MACHINE_TROUBLE =
      Pattern.compile(
          "error while loading shared libraries.*|version `GLIBC.*not found|UnsupportedClassVersionError|Error occurred during initialization of VM");

  private final Source source;
  private final Path work;
  private final List<String> command;
  private final String path;

  SourceWorkspace(Source source, Path scratch, boolean hosted)
      throws IOException, InterruptedException {
    this.source = source;
    work = Files.createDirectory(scratch.resolve("work"));
    Path program = Files.createDirectory(scratch.resolve("program"));
    boolean sandboxed = source.sandboxed();
    if (sandboxed && !Sandbox.works()) {
      throw new UnfinishedException(
          "The sandbox works where the job was started, but not on an executor. Install Bubblewrap there.");
    }
    String folder = sandboxed ? Sandbox.PROGRAM : program.toString();
    String stdin = sandboxed ? Sandbox.STDIN : scratch.resolve(STDIN).toString();
    unpack(source.files(), program);
    List<String> words =
        new ArrayList<>(
            source.words(folder, hosted ? installHost(program, folder, stdin) : List.of()));
    List<Path> tools = new ArrayList<>();
    if (words.get(0).startsWith(folder + "/")) {
      checkRuns(program.resolve(words.get(0).substring(folder.length() + 1)));
    } else {
      tools.add(Toolchain.find(words.get(0), source.language()));
      words.set(0, tools.get(0).toString());
    }
    path =
        tools.stream().map(tool -> tool.getParent() + ":").collect(joining())
            + "/usr/local/bin:/usr/bin:/bin";
    command =
        ProcessHost.inOwnSession(
            sandboxed
                ? Sandbox.around(
                    program, scratch.resolve(STDIN), tools, source.language().folders())
                : List.of());
    command.addAll(
        List.of(
            "/bin/sh",
            "-c",
            "ulimit -c 0; " + raiseStack(source.options()) + "; exec \"$@\"",
            "sh"));
    if (!hosted) {
      command.addAll(source.processHost().install(program, folder));
      command.add(stdin);
    }
    command.addAll(words);
  }

  /** Shell words that let the stack grow to the memory limit, or as far as it may. */
  static String raiseStack(Source.Options options) {
    return "{ ulimit -s %s 2>/dev/null || ulimit -s \"$(ulimit -Hs)\"; }"
        .formatted(Math.min(options.memoryMib(), MAX_STACK_MIB) << 10);
  }

  private static void unpack(Map<String, byte[]> files, Path folder) throws IOException {
    for (Map.Entry<String, byte[]> entry : files.entrySet()) {
      Path file = folder.resolve(entry.getKey());
      Files.createDirectories(requireNonNull(file.getParent()));
      boolean unused = Files.write(file, entry.getValue()).toFile().setExecutable(true);
    }
  }

  /** Returns the words that go before the program's name. */
  private List<String> installHost(Path program, String folder, String stdin) throws IOException {
    if (source.language().host().equals("python")) {
      unpack(Map.of("clocks-audit-host.py", Packaged.bytes(Host.class, "host.py")), program);
      return List.of(folder + "/clocks-audit-host.py", stdin);
    }
    for (Class<?> nest : List.of(JavaHost.class, FreshClasses.class)) {
      for (Class<?> type : nest.getNestMembers()) {
        String name = type.getName().replace('.', '/') + ".class";
        unpack(Map.of(name, Packaged.bytes(type, "/" + name)), program);
      }
    }
    return List.of(JavaHost.class.getName(), stdin, folder);
  }

  private static void checkRuns(Path binary) {
    if (Files.exists(binary) && !Files.isExecutable(binary)) {
      throw new UnfinishedException(
          "Programs cannot run from the temporary folder, which is mounted noexec. Set TMPDIR to another.");
    }
    Path unused = Executable.find(binary.toString(), binary);
  }

  @Override
  public ProcessBuilder host() {
    ProcessBuilder builder = new ProcessBuilder(command).directory(work.toFile());
    String home = source.sandboxed() ? Sandbox.SCRATCH : work.toString();
    builder.environment().clear();
    builder
        .environment()
        .putAll(
            Map.of(
                "PATH",
                path,
                "HOME",
                home,
                "TMPDIR",
                home,
                "LANG",
                "C.UTF-8",
                // A forked interpreter keeps its seed, so a new one must have the same.
                "PYTHONHASHSEED",
                "0",
                // No judge minds a leak.
                "ASAN_OPTIONS",
                "detect_leaks=0:print_legend=0"));
    return builder;
  }

  @Override
  public Path folder(Host host) throws IOException {
    if (source.sandboxed()) {
      return Sandbox.scratch(host);
    }
    return work;
  }

  /** In a sandbox it never enters a folder, which the program could swap for a link out. */
  @Override
  public boolean clear(Path folder) throws IOException {
    if (source.sandboxed()) {
      String[] names = folder.toFile().list();
      return names != null
          && folder.toFile().canWrite()
          && Stream.of(names).allMatch(name -> new File(folder.toFile(), name).delete());
    }
    for (Path entry : Scratch.list(folder)) {
      Scratch.delete(entry);
    }
    return true;
  }

  @Override
  public long memoryKib() {
    long limit = source.options().memoryMib();
    long overhead = source.options().sanitize() ? SANITIZER_MIB : source.language().overheadMib();
    // Where the heap has its own limit, the stack may be as large again.
    return (overhead == 0 ? limit : 2 * limit + overhead) << 10;
  }

  @Override
  public void checkUnchanged() {}

  @Override
  public String version() {
    return source.sha256();
  }

  @Override
  public Run explain(Run run) {
    if (run.ending() != Run.Ending.CRASHED && run.ending() != Run.Ending.KILLED) {
      return run;
    }
    String words = run.messages() + "\n" + Text.ends(run.output(), Runner.MESSAGE_BYTES);
    String outOfMemory = source.language().outOfMemory();
    if (!outOfMemory.isEmpty() && Pattern.compile(outOfMemory).matcher(words).find()) {
      return run.ended(Run.Ending.OUT_OF_MEMORY, "it asked for more memory than the limit")
          .withOutput("");
    }
    // Where it was built, it has all that it needs, and such words are its own.
    Matcher trouble = MACHINE_TROUBLE.matcher(words);
    if (!source.isAtHome() && trouble.find()) {
      throw new UnfinishedException(
          "%s cannot start on this machine: %s."
              .formatted(Text.quote(source.label()), Text.brief(trouble.group(), 200)));
    }
    return run;
  }
}
