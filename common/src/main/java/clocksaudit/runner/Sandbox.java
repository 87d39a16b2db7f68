package clocksaudit.runner;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Bubblewrap, set up to show a program its tools and nothing else: no network, no files of the
 * user's, and one bounded folder to write in. All that runs in it ends with this process.
 */
public final class Sandbox {
  /** Where a program finds what its build made. */
  static final String PROGRAM = "/program";

  static final String SCRATCH = "/scratch";
  static final String STDIN = "/stdin";

  private static final long SCRATCH_BYTES = 256 << 20;
  private static final Pattern TOOL_PARTS =
      Pattern.compile("s?bin|lib(32|64|exec)?|include|conf|pyvenv\\.cfg|.*-linux-.*");
  private static final Pattern SETTINGS =
      Pattern.compile("alternatives|ld\\.so\\..*|java.*|fpc.*|python.*");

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

  private static @Nullable Boolean works;

  private Sandbox() {}

  /** Whether it is installed, new enough, and allowed to make namespaces here. */
  public static synchronized boolean works() throws IOException, InterruptedException {
    if (works == null) {
      Path folder = Files.createTempDirectory("clocks-audit-");
      try {
        Path stdin = Files.createFile(folder.resolve(Workspace.STDIN));
        List<String> command = around(folder, stdin, List.of(), List.of());
        command.addAll(ProcessHost.SHELL.install(folder, PROGRAM));
        command.addAll(List.of(STDIN, "true"));
        Host host = Host.start(new ProcessBuilder(command));
        try {
          Files.createFile(scratch(host).resolve("probe"));
          works = true;
        } finally {
          host.end();
        }
      } catch (IOException e) {
        works = false;
      } finally {
        Scratch.delete(folder);
      }
    }
    return works;
  }

  /** The words that run whatever follows them in a sandbox. */
  static List<String> around(Path program, Path stdin, List<Path> tools, List<String> folders)
      throws IOException {
    Set<Path> shown = new TreeSet<>(List.of(Path.of("/usr/share")));
    shown.addAll(entries(Path.of("/etc"), SETTINGS));
    List<Path> prefixes =
        new ArrayList<>(List.of(Path.of("/"), Path.of("/usr"), Path.of("/usr/local")));
    for (Path tool : tools) {
      // A tool may live in a home folder, of which only the parts of an installation are shown.
      for (Path file : List.of(tool, tool.toRealPath())) {
        prefixes.add(file.resolve("../..").normalize());
        shown.add(file);
      }
    }
    prefixes.forEach(prefix -> shown.addAll(entries(prefix, TOOL_PARTS)));
    folders.forEach(folder -> shown.add(Path.of(folder)));
    Path bwrap =
        Executable.onPath("bwrap", Path.of("/"))
            .orElseThrow(() -> new IOException("bwrap is not on the PATH"));
    List<String> words = new ArrayList<>(List.of(bwrap.toString()));
    words.addAll(
        Language.split(
            "--unshare-all --unshare-user --disable-userns --cap-drop ALL --die-with-parent --new-session --proc /proc"));
    for (String device : List.of("/dev/null", "/dev/zero", "/dev/random", "/dev/urandom")) {
      words.addAll(List.of("--dev-bind", device, device));
    }
    DEVICE_LINKS.forEach(
        (name, target) -> words.addAll(List.of("--symlink", target, "/dev/" + name)));
    for (Path path : shown) {
      if (shown.stream().noneMatch(other -> !other.equals(path) && path.startsWith(other))) {
        words.addAll(List.of("--ro-bind-try", path.toString(), path.toString()));
      }
    }
    if (shown.stream().noneMatch(path -> path.startsWith("/tmp"))) {
      words.addAll(List.of("--symlink", SCRATCH, "/tmp"));
    }
    words.addAll(
        List.of("--ro-bind", program.toString(), PROGRAM, "--ro-bind", stdin.toString(), STDIN));
    words.addAll(
        List.of(
            "--size",
            Long.toString(SCRATCH_BYTES),
            "--tmpfs",
            SCRATCH,
            "--chdir",
            SCRATCH,
            "--remount-ro",
            "/",
            "--"));

    return words;
  }

  private static List<Path> entries(Path folder, Pattern names) {
    return Mirror.names(folder).stream()
        .filter(names.asMatchPredicate())
        .map(folder::resolve)
        .toList();
  }

  /**
   * The scratch folder, which exists only within the sandbox, by way of the sandbox's first
   * process.
   */
  static Path scratch(Host host) throws IOException {
    ProcessHandle first =
        host.process()
            .children()
            .findFirst()
            .orElseThrow(() -> new IOException("the sandbox has ended"));
    return Path.of("/proc/" + first.pid() + "/root" + SCRATCH);
  }
}
