package clocksaudit.program.command;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import clocksaudit.program.launch.ColdHost;
import clocksaudit.program.launch.Executable;
import clocksaudit.program.launch.HostConnection;
import clocksaudit.program.launch.RunResult;
import clocksaudit.program.launch.Workspace;
import clocksaudit.scratch.Scratch;
import clocksaudit.text.Sha256;
import clocksaudit.text.Text;
import clocksaudit.text.UnfinishedException;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A command on one core, in a {@link FolderCopy} of the user's folder that lasts from run to run.
 */
public final class CommandWorkspace implements Workspace {
  private static final Pattern STACK_LIMIT = Pattern.compile("Max stack size +(\\d+)");

  private final @Nullable Integer memoryMib;
  private final Path folder;
  private final List<String> hostCommand;
  private final SortedMap<String, String> hashesAtStart;
  private final @Nullable String version;

  /** The command's files of which it has no private copy, so that others can change them. */
  private final SortedMap<String, Path> sharedFiles = new TreeMap<>();

  /** The same for its related files. */
  private final List<RelatedFile> sharedRelatedFiles = new ArrayList<>();

  /** Related files can be thousands, so one is read again only if its size or time has changed. */
  private record RelatedFile(Path path, String sha256, long size, long modifiedAt) {
    void checkUnchanged() throws IOException {
      File file = path.toFile();
      if (file.length() != size || file.lastModified() != modifiedAt) {
        checkSame(file.getName(), sha256, file.isFile() ? Sha256.ofFiles(List.of(path)) : null);
      }
    }
  }

  public CommandWorkspace(Command command, Path scratch) throws IOException, InterruptedException {
    if (!Executable.isExpressible(command.home() + command.args() + command.shipped())) {
      throw new UnfinishedException(
          "The executors' locale cannot encode some characters of the command or its folder. Give them LC_ALL=C.UTF-8.");
    }
    memoryMib = command.memoryMib();
    // An executor on another machine may have no folder of that name.
    Path home =
        Path.of(Files.isDirectory(Path.of(command.home())) ? command.home() : "").toRealPath();
    folder =
        FolderCopy.create(
            home, command.shipped().stream().map(Path::of).toList(), scratch.resolve("copy"));
    List<String> args = Executable.commandLine(command.args(), folder);
    hostCommand = ColdHost.inOwnSession(command.coldHost().install(scratch, scratch.toString()));
    hostCommand.add(scratch.resolve(STDIN).toString());
    hostCommand.addAll(args);

    // If the driver found the program, only the files that it hashed count, and not those that the
    // program has made since. Otherwise the files are looked for here.
    boolean driverFoundProgram =
        command.wasMadeInThisJvm()
            || !command.hashes().keySet().stream()
                .allMatch(name -> CommandFiles.isFromPath(name, command.args()));
    SortedMap<String, Path> files =
        driverFoundProgram
            ? CommandFiles.named(command.hashes().keySet(), command.args(), folder)
            : CommandFiles.find(command.args(), folder);
    hashesAtStart = CommandFiles.hashes(files);
    for (Map.Entry<String, String> onDriver : command.hashes().entrySet()) {
      String name = onDriver.getKey();
      if (files.containsKey(name)) {
        checkSame(name, onDriver.getValue(), hashesAtStart.get(name));
      } else if (driverFoundProgram) {
        throw new UnfinishedException(
            "An executor does not have %s. On a cluster, send it with the job: give spark-submit --files %s."
                .formatted(Text.quote(name), Text.printable(Text.command(List.of(name)))));
      }
    }
    for (Map.Entry<String, Path> file : files.entrySet()) {
      if (!file.getValue().toRealPath().startsWith(scratch)) {
        sharedFiles.put(file.getKey(), file.getValue());
      }
    }
    SortedMap<String, String> related =
        driverFoundProgram
            ? command.related()
            : CommandFiles.relatedHashes(command.args(), files.keySet(), folder, List.of());
    if (related != null) {
      checkRelatedFiles(related, scratch);
    }
    version = CommandFiles.combined(hashesAtStart, related);
  }

  /** An executor need not have a related file, since the command may not use it. */
  private void checkRelatedFiles(Map<String, String> hashes, Path scratch) throws IOException {
    for (Map.Entry<String, String> hash : hashes.entrySet()) {
      Path path = folder.resolve(hash.getKey());
      if (Files.isRegularFile(path)) {
        RelatedFile file =
            new RelatedFile(path, hash.getValue(), Files.size(path), path.toFile().lastModified());
        checkSame(hash.getKey(), hash.getValue(), Sha256.ofFiles(List.of(path)));
        if (!path.toRealPath().startsWith(scratch)) {
          sharedRelatedFiles.add(file);
        }
      }
    }
  }

  @Override
  public ProcessBuilder host() {
    ProcessBuilder builder = new ProcessBuilder(hostCommand).directory(folder.toFile());
    builder.environment().put("PWD", folder.toString());
    if (memoryMib != null) {
      // A JVM sizes its heap by the machine, and would let garbage grow past the limit.
      builder
          .environment()
          .merge(
              "JAVA_TOOL_OPTIONS",
              "-XX:MaxRAM=" + memoryMib + "m -XX:MaxRAMPercentage=60",
              (theirs, ours) -> ours + " " + theirs);
    }
    return builder;
  }

  @Override
  public Path folder(HostConnection host) {
    return folder;
  }

  @Override
  public boolean clear(Path folder) {
    return true;
  }

  @Override
  public boolean writesToOurDisk() {
    return true;
  }

  @Override
  public long memoryKib() {
    return memoryMib == null ? Long.MAX_VALUE : (long) memoryMib << 10;
  }

  @Override
  public @Nullable String version() throws IOException {
    SortedMap<String, String> now = CommandFiles.hashes(sharedFiles);
    sharedFiles.keySet().forEach(name -> checkSame(name, hashesAtStart.get(name), now.get(name)));
    for (RelatedFile file : sharedRelatedFiles) {
      file.checkUnchanged();
    }
    return version;
  }

  private static void checkSame(String name, @Nullable String before, @Nullable String now) {
    if (!Objects.equals(before, now)) {
      throw new UnfinishedException(
          "%s changed in mid-run, or is different on a worker, so the results would mix two versions of the program."
              .formatted(Text.quote(new File(name).getName())));
    }
  }

  @Override
  public RunResult explain(RunResult run) {
    if (run.ending() != RunResult.Ending.CRASHED) {
      return run;
    }
    if (memoryMib != null && run.messages().contains("java.lang.OutOfMemoryError")) {
      return run.ended(RunResult.Ending.OUT_OF_MEMORY, "its heap reached the memory limit");
    }
    Matcher limit =
        STACK_LIMIT.matcher(
            new String(
                requireNonNullElse(
                    Scratch.read(Path.of("/proc/self/limits"), 1 << 16), new byte[0]),
                UTF_8));
    if (run.status() == RunResult.SIGNALLED + RunResult.SIGSEGV && limit.find()) {
      long stackKib = Long.parseLong(limit.group(1)) >> 10;
      if (run.peakKib() == 0 || run.peakKib() >= stackKib) {
        return run.ended(
            RunResult.Ending.CRASHED,
            "%s, perhaps a stack overflow: a command gets a stack of %s MiB, but the stack of a source file may grow to the memory limit"
                .formatted(run.why(), stackKib >> 10));
      }
    }
    return run;
  }
}
