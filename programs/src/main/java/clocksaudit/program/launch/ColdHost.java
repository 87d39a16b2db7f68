package clocksaudit.program.launch;

import clocksaudit.scratch.Scratch;
import clocksaudit.scratch.TempFolder;
import clocksaudit.text.Packaged;
import java.io.IOException;
import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The host process that starts a new process for each run. It is a small C program, which is
 * fastest and measures memory. Where that cannot be built or run, it is a shell loop.
 */
public final class ColdHost implements Serializable {
  /**
   * The script's arguments are those of host.c: the stdin file, then the command. A shell gives the
   * status 126 for a file that it cannot execute, which is reported as the error ENOEXEC.
   */
  private static final List<String> SHELL_LOOP =
      List.of(
          "/bin/sh",
          "-c",
          """
          input=$1 status=0; shift
          exec 3>&2 2>/dev/null
          while read -r mark; do
            if [ "${ready-}" ]; then (exec "$@" <"$input" 2>&3 3>&-); status=$?; fi
            [ $status != 126 ] || status=-8
            ready=1; echo "$mark $status 0 1"; echo "$mark" >&3
          done""",
          "host");

  public static final ColdHost SHELL = new ColdHost(new byte[0]);

  private static final String NAME = "clocks-audit-host";
  private static @Nullable ColdHost built;

  private final byte[] binary;

  private ColdHost(byte[] binary) {
    this.binary = binary;
  }

  public static synchronized ColdHost build() throws IOException, InterruptedException {
    if (built == null) {
      Path folder = TempFolder.newFolder();
      try {
        Files.write(folder.resolve("host.c"), Packaged.bytes(ColdHost.class, "host.c"));
        built =
            succeeds(folder, "cc", "-o", NAME, "host.c")
                ? new ColdHost(Files.readAllBytes(folder.resolve(NAME)))
                : SHELL;
      } finally {
        Scratch.delete(folder);
      }
    }
    return built;
  }

  /**
   * Puts the host in the folder, and returns the command that starts it where that folder is known
   * by this name.
   */
  public List<String> install(Path folder, String knownAs)
      throws IOException, InterruptedException {
    Path file = folder.resolve(NAME);
    boolean runs =
        binary.length > 0
            && Files.write(file, binary).toFile().setExecutable(true)
            && succeeds(folder, file.toString());
    return runs ? List.of(knownAs + "/" + NAME) : SHELL_LOOP;
  }

  /** Whether the host that {@link #install} has given can make a series of runs. */
  public static boolean makesSeries(List<String> command) {
    return !command.equals(SHELL_LOOP);
  }

  /** Where the system can, gives a command its own session, so that Ctrl-C reaches us alone. */
  public static List<String> inOwnSession(List<String> command) {
    List<String> args = new ArrayList<>(command);
    Executable.onPath("setsid", Path.of("/")).ifPresent(setsid -> args.add(0, setsid.toString()));
    return args;
  }

  private static boolean succeeds(Path folder, String... command) throws InterruptedException {
    try {
      Process process =
          new ProcessBuilder(command)
              .directory(folder.toFile())
              .redirectErrorStream(true)
              .redirectOutput(ProcessBuilder.Redirect.DISCARD)
              .start();
      process.getOutputStream().close();
      return process.waitFor() == 0;
    } catch (IOException missing) {
      return false;
    }
  }
}
