package clocksaudit.program.command;

import static java.nio.charset.StandardCharsets.UTF_8;

import clocksaudit.program.Program;
import clocksaudit.program.launch.ColdHost;
import clocksaudit.program.launch.Executable;
import clocksaudit.program.launch.ProcessRunner;
import clocksaudit.program.launch.RunResult;
import clocksaudit.program.launch.Runner;
import clocksaudit.program.launch.TimeLimit;
import clocksaudit.program.launch.Workspace;
import clocksaudit.scratch.TempFolder;
import clocksaudit.tally.Footprint;
import clocksaudit.text.Text;
import clocksaudit.text.UnfinishedException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedMap;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A command of the user's, run as typed, with their rights, in a {@link FolderCopy} of their
 * folder.
 *
 * @param home where the user typed it
 * @param shipped the files that come with the job, as this machine has them
 * @param hashes of its files, as far as the driver has them
 * @param related the hashes of its {@link RelatedFiles}, or null if they are too many
 * @param memoryMib the memory limit, or null for none
 */
public record Command(
    UUID id,
    List<String> args,
    String home,
    List<String> shipped,
    SortedMap<String, String> hashes,
    @Nullable SortedMap<String, String> related,
    List<String> mentionedFiles,
    @Nullable Integer memoryMib,
    ColdHost coldHost)
    implements Program {
  private static final int MAX_SEARCHED_BYTES = 4 << 20;

  /** Takes the version of the command that is here now. */
  public static Command of(
      List<String> args, Path home, @Nullable Integer memoryMib, List<Path> shipped)
      throws IOException, InterruptedException {
    SortedMap<String, Path> files = CommandFiles.find(args, home);
    for (Path file : shipped) {
      // A shipped file hides the user's own of that name.
      String name = file.getFileName().toString();
      for (String word : List.of(name, "./" + name)) {
        if (args.contains(word)
            && !CommandFiles.isFromPath(word, args)
            && Files.isRegularFile(file)) {
          files.put(word, file);
          files.keySet().removeIf(other -> CommandFiles.isFromPath(other, args));
        }
      }
    }
    List<String> mentioned = new ArrayList<>();
    for (Path file : files.values()) {
      try (InputStream in = Files.newInputStream(file)) {
        mentioned.addAll(Program.fileNamesIn(in.readNBytes(MAX_SEARCHED_BYTES)));
      }
    }
    mentioned.addAll(Program.fileNamesIn(String.join(" ", args).getBytes(UTF_8)));
    return new Command(
        Program.newId(),
        List.copyOf(args),
        home.toString(),
        List.of(),
        CommandFiles.hashes(files),
        CommandFiles.relatedHashes(args, files.keySet(), home, shipped),
        mentioned.stream().distinct().toList(),
        memoryMib,
        ColdHost.build());
  }

  /** Throws unless a program that is known to be good can be run on this machine now. */
  public static void checkMachine() throws IOException, InterruptedException {
    Command good = of(List.of("/bin/sh", "-c", ":"), TempFolder.newFolder(), null, List.of());
    try (ProcessRunner runner = good.newRunner(false)) {
      RunResult run =
          runner.run(
              new Runner.Request(new byte[0], null, null, 1, TimeLimit.of(Duration.ofMinutes(1))));
      if (run.ending() != RunResult.Ending.WELL) {
        throw new UnfinishedException("This machine cannot run programs: " + run.why() + ".");
      }
    }
  }

  /** Refuses a command that could not start on this machine. */
  public void checkStarts() {
    Path unused = Executable.find(args.get(0), Path.of(home));
  }

  /**
   * Whether the hash is of the command's own code. For python3 -m mine, or for a script that only
   * the executors have, it is just that of the interpreter.
   */
  public boolean isIdentifiedByItsHash() {
    return sha256() != null
        && (args.size() == 1
            || !hashes.keySet().stream().allMatch(name -> CommandFiles.isFromPath(name, args)));
  }

  public Command withShipped(List<String> files) {
    return new Command(id, args, home, files, hashes, related, mentionedFiles, memoryMib, coldHost);
  }

  @Override
  public String label() {
    return Text.command(args);
  }

  @Override
  public @Nullable String sha256() {
    return related == null ? null : CommandFiles.combined(hashes, related);
  }

  @Override
  public @Nullable String build() {
    return null;
  }

  @Override
  public @Nullable Footprint footprint() {
    return memoryMib == null ? null : new Footprint(memoryMib, memoryMib);
  }

  @Override
  public boolean sandboxed() {
    return false;
  }

  @Override
  public Workspace install(Path scratch, boolean warm) throws IOException, InterruptedException {
    return new CommandWorkspace(this, scratch);
  }
}
