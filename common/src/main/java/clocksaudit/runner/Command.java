package clocksaudit.runner;

import static java.nio.charset.StandardCharsets.UTF_8;

import clocksaudit.message.Text;
import clocksaudit.message.UnfinishedException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A command of the user's, run as typed, with their rights, in a {@link Mirror} of their folder.
 *
 * @param home where the user typed it
 * @param shipped the files that come with the job, as this machine has them
 * @param hashes of its files, as far as the driver has them
 * @param memoryMib the memory limit, or null for none
 */
public record Command(
    UUID id,
    List<String> words,
    String home,
    List<String> shipped,
    SortedMap<String, String> hashes,
    List<String> mentionedFiles,
    @Nullable Integer memoryMib,
    ProcessHost processHost)
    implements Program {
  private static final int MAX_SEARCHED_BYTES = 4 << 20;

  /** Takes the version of the command that is here now. */
  public static Command of(
      List<String> words, Path home, @Nullable Integer memoryMib, List<Path> shipped)
      throws IOException, InterruptedException {
    SortedMap<String, Path> files = CommandFiles.find(words, home);
    for (Path file : shipped) {
      // A shipped file hides the user's own of that name.
      String name = file.getFileName().toString();
      for (String word : List.of(name, "./" + name)) {
        if (words.contains(word) && Files.isRegularFile(file)) {
          files.put(word, file);
          if (!words.get(0).contains("/")) {
            files.remove(words.get(0));
          }
        }
      }
    }
    List<String> mentioned = new ArrayList<>();
    for (Path file : files.values()) {
      try (InputStream in = Files.newInputStream(file)) {
        mentioned.addAll(Program.fileNamesIn(in.readNBytes(MAX_SEARCHED_BYTES)));
      }
    }
    mentioned.addAll(Program.fileNamesIn(String.join(" ", words).getBytes(UTF_8)));
    return new Command(
        UUID.randomUUID(),
        List.copyOf(words),
        home.toString(),
        List.of(),
        CommandFiles.hashes(files),
        mentioned.stream().distinct().toList(),
        memoryMib,
        ProcessHost.build());
  }

  /** Refuses a command that could not start on this machine. */
  public void checkStarts() {
    Path unused = Executable.find(words.get(0), Path.of(home));
  }

  public Command withShipped(List<String> files) {
    return new Command(id, words, home, files, hashes, mentionedFiles, memoryMib, processHost);
  }

  @Override
  public String label() {
    return Text.command(words);
  }

  @Override
  public @Nullable String sha256() {
    return CommandFiles.combined(hashes);
  }

  @Override
  public @Nullable String build() {
    return null;
  }

  @Override
  public String byHand(String before, String after) {
    return before + label() + after;
  }

  @Override
  public boolean sandboxed() {
    return false;
  }

  @Override
  public boolean canBeHosted() {
    return false;
  }

  @Override
  public Workspace install(Path scratch, boolean hosted) throws IOException, InterruptedException {
    if (!Executable.isExpressible(home + words + shipped)) {
      throw new UnfinishedException(
          "The executors' locale cannot express the command or its folder. Give them LC_ALL=C.UTF-8.");
    }
    // An executor on another machine may have no folder of that name.
    Path real = Path.of(Files.isDirectory(Path.of(home)) ? home : "").toRealPath();
    Path folder =
        Mirror.create(real, shipped.stream().map(Path::of).toList(), scratch.resolve("mirror"));
    return new Copy(this, scratch, folder);
  }

  private static final class Copy implements Workspace {
    private static final Pattern STACK_LIMIT = Pattern.compile("Max stack size +(\\d+)");

    private final Command command;
    private final Path folder;
    private final List<String> hostCommand;
    private final Map<Path, Object> stamps = new HashMap<>();
    private final @Nullable String version;

    Copy(Command command, Path scratch, Path folder) throws IOException, InterruptedException {
      this.command = command;
      this.folder = folder;
      List<String> words = Executable.commandLine(command.words, folder);
      hostCommand =
          ProcessHost.inOwnSession(command.processHost.install(scratch, scratch.toString()));
      hostCommand.add(scratch.resolve(STDIN).toString());
      hostCommand.addAll(words);
      SortedMap<String, Path> files = CommandFiles.find(command.words, folder);
      for (Path file : files.values()) {
        // Nothing but the program itself can change its private copy of a file.
        if (!file.toRealPath().startsWith(scratch)) {
          stamps.put(file, CommandFiles.stamp(file));
        }
      }
      SortedMap<String, String> here = CommandFiles.hashes(files);
      command.hashes.forEach(
          (name, hash) -> {
            // Without the file that its other words name, the driver saw only the interpreter.
            boolean interpreter = name.equals(command.words.get(0)) && !here.containsKey(name);
            if (!interpreter && !hash.equals(here.get(name))) {
              throw changed(name);
            }
          });
      version = CommandFiles.combined(here);
    }

    @Override
    public ProcessBuilder host() {
      ProcessBuilder builder = new ProcessBuilder(hostCommand).directory(folder.toFile());
      builder.environment().put("PWD", folder.toString());
      if (command.memoryMib != null) {
        // A JVM sizes its heap by the machine, and would let garbage grow past the limit.
        builder
            .environment()
            .merge(
                "JAVA_TOOL_OPTIONS",
                "-XX:MaxRAM=" + command.memoryMib + "m -XX:MaxRAMPercentage=60",
                (theirs, ours) -> ours + " " + theirs);
      }
      return builder;
    }

    @Override
    public Path folder(Host host) {
      return folder;
    }

    @Override
    public boolean clear(Path folder) {
      return true;
    }

    @Override
    public long memoryKib() {
      return command.memoryMib == null ? Long.MAX_VALUE : (long) command.memoryMib << 10;
    }

    @Override
    public void checkUnchanged() {
      stamps.forEach(
          (file, stamp) -> {
            if (!stamp.equals(CommandFiles.stamp(file))) {
              throw changed(file.getFileName().toString());
            }
          });
    }

    private static UnfinishedException changed(String name) {
      return new UnfinishedException(
          "%s changed in mid-run, or is missing or different on a worker, so no one version of the program was audited."
              .formatted(Text.quote(name)));
    }

    @Override
    public @Nullable String version() {
      return version;
    }

    @Override
    public Run explain(Run run) {
      if (run.ending() != Run.Ending.CRASHED) {
        return run;
      }
      if (command.memoryMib != null && run.messages().contains("java.lang.OutOfMemoryError")) {
        return run.ended(Run.Ending.OUT_OF_MEMORY, "its heap reached the memory limit");
      }
      Matcher limit = STACK_LIMIT.matcher(Reaper.read("/proc/self/limits"));
      if (run.status() == Run.SIGNALLED + Run.SIGSEGV && limit.find()) {
        long stackKib = Long.parseLong(limit.group(1)) >> 10;
        if (run.peakKib() == 0 || run.peakKib() >= stackKib) {
          return run.ended(
              Run.Ending.CRASHED,
              "%s, perhaps for want of stack: a command has the shell's %s MiB, where a source file may use the whole memory limit"
                  .formatted(run.why(), stackKib >> 10));
        }
      }
      return run;
    }
  }
}
