package clocksaudit.program.launch;

import clocksaudit.scratch.Scratch;
import clocksaudit.scratch.TempFolder;
import clocksaudit.text.Text;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Bubblewrap, set up to show a program its tools and nothing else: no network, no files of the
 * user's, and one bounded folder to write in. All that runs in it ends with this process.
 */
public final class Sandbox {
  /** Where a program finds what its build made. */
  public static final String PROGRAM = "/program";

  public static final String SCRATCH = "/scratch";
  public static final String STDIN = "/stdin";

  private static final String ISOLATION =
      "--unshare-all --unshare-user --disable-userns --cap-drop ALL --die-with-parent --new-session --proc /proc";

  /** Shared memory, which Python's locks need, is bounded and emptied with the scratch folder. */
  private static final Map<String, String> DEVICE_LINKS =
      Map.of(
          "fd",
          "/proc/self/fd",
          "stdin",
          "fd/0",
          "stdout",
          "fd/1",
          "stderr",
          "fd/2",
          "shm",
          SCRATCH);

  private static final String MISSING =
      "Bubblewrap is not installed. On Debian or Ubuntu, install the package bubblewrap.";

  private static final String BROKEN =
      """
      Bubblewrap is installed, but it fails: %s
      It needs version 0.8 or later, and the right to make user namespaces.
      On Ubuntu 24.04, also in GitHub Actions, allow that with:
        sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0
      In Docker, start the container with:
        --security-opt seccomp=unconfined --security-opt apparmor=unconfined --security-opt systempaths=unconfined""";

  private static boolean tried;
  private static @Nullable String obstacle;

  private Sandbox() {}

  public static boolean works() throws IOException, InterruptedException {
    return obstacle().isEmpty();
  }

  /** Why there can be no sandbox on this machine, and what the user can do about that. */
  public static synchronized Optional<String> obstacle() throws IOException, InterruptedException {
    if (!tried) {
      obstacle = bwrap().isEmpty() ? MISSING : tryOnce();
      tried = true;
    }
    return Optional.ofNullable(obstacle);
  }

  private static @Nullable String tryOnce() throws IOException, InterruptedException {
    Path folder = TempFolder.newFolder();
    try {
      Path stdin = Files.createFile(folder.resolve(Workspace.STDIN));
      List<String> command = command(folder, stdin, new SandboxFiles(), 1);
      command.addAll(ColdHost.SHELL.install(folder, PROGRAM));
      command.addAll(List.of(STDIN, "true"));
      HostConnection host = HostConnection.start(new ProcessBuilder(command));
      try {
        Files.createFile(scratch(host).resolve("probe"));
      } finally {
        host.end();
      }
      return null;
    } catch (IOException e) {
      return BROKEN.formatted(Text.reason(e));
    } finally {
      Scratch.delete(folder);
    }
  }

  /** Before Linux 5.14, a limit on processes counts all of the user's, also outside the sandbox. */
  public static boolean countsItsOwnProcesses() {
    int[] version =
        Stream.of(System.getProperty("os.version").split("\\D+", -1))
            .limit(2)
            .mapToInt(Integer::parseInt)
            .toArray();
    return Arrays.compare(version, new int[] {5, 14}) >= 0;
  }

  private static Optional<Path> bwrap() {
    return Executable.onPath("bwrap", Path.of("/"));
  }

  /** The start of a command line, which runs whatever follows it in a sandbox. */
  public static List<String> command(
      Path program, Path stdin, SandboxFiles files, long scratchMib) {
    List<String> command = new ArrayList<>(List.of(bwrap().orElseThrow().toString()));
    command.addAll(List.of(ISOLATION.split(" ")));
    for (String device : List.of("/dev/null", "/dev/zero", "/dev/random", "/dev/urandom")) {
      command.addAll(List.of("--dev-bind", device, device));
    }
    DEVICE_LINKS.forEach(
        (name, target) -> command.addAll(List.of("--symlink", target, "/dev/" + name)));
    command.addAll(files.arguments());
    if (!files.showsAnythingIn("/tmp")) {
      command.addAll(List.of("--symlink", SCRATCH, "/tmp"));
    }
    command.addAll(List.of("--ro-bind", program.toString(), PROGRAM));
    command.addAll(List.of("--ro-bind", stdin.toString(), STDIN));
    command.addAll(List.of("--size", Long.toString(scratchMib << 20), "--tmpfs", SCRATCH));
    command.addAll(List.of("--chdir", SCRATCH, "--remount-ro", "/", "--"));
    return command;
  }

  /**
   * The scratch folder exists only within the sandbox, so we reach it through its first process.
   */
  public static Path scratch(HostConnection host) throws IOException {
    ProcessHandle first =
        host.process()
            .children()
            .findFirst()
            .orElseThrow(() -> new IOException("the sandbox has ended"));
    return Path.of("/proc/" + first.pid() + "/root" + SCRATCH);
  }
}
