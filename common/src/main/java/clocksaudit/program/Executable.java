package clocksaudit.program;

import clocksaudit.message.BadInputException;
import clocksaudit.message.Text;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds what a command would start, as a shell would. */
final class Executable {
  /**
   * Where the system has it, this gives a program a session of its own, so that signals meant for
   * us or for it do not reach the other.
   */
  private static final Optional<Path> SETSID = onPath("setsid", Path.of("/"));

  /** ENOENT, ENOEXEC and EACCES. */
  private static final Pattern NOT_EXECUTABLE = Pattern.compile("error[=:] ?(2|8|13)\\b");

  private Executable() {}

  /** The words to launch in the folder. Refuses a command that names nothing executable. */
  static List<String> commandLine(List<String> command, Path folder) {
    String name = command.get(0);
    Path file = folder.resolve(name);
    if (name.contains("/") ? !canRun(file) : onPath(name, folder).isEmpty()) {
      throw cannotStart(name, whyNot(name, file));
    }
    return Stream.concat(SETSID.stream().map(Path::toString), command.stream()).toList();
  }

  private static String whyNot(String name, Path file) {
    if (!name.contains("/")) {
      return "it is not on the PATH"
          + (Files.isRegularFile(file) ? ". For the file here, write ./" + name : "");
    }
    return Files.exists(file)
        ? "it is not an executable file. Check its permissions, or name its interpreter"
        : "there is no such file. On a cluster, send it with spark-submit --files";
  }

  /** Tells a file that cannot be executed from our own trouble, such as a failed fork. */
  static Process start(String name, ProcessBuilder builder) throws IOException {
    try {
      return builder.start();
    } catch (IOException e) {
      if (SETSID.isEmpty() && NOT_EXECUTABLE.matcher(Text.reason(e)).find()) {
        throw cannotExecute(name, Text.reason(e));
      }
      throw e;
    }
  }

  /** Throws if the run is setsid's report that the program never started. */
  static void checkStarted(String name, int status, String stderr) {
    if ((status == 126 || status == 127)
        && stderr.startsWith("setsid: ")
        && stderr.contains(name)) {
      throw cannotExecute(name, stderr.substring(stderr.lastIndexOf(':') + 1).strip());
    }
  }

  private static BadInputException cannotExecute(String name, String reason) {
    return cannotStart(
        name,
        "the system cannot execute it (%s). Check its #! line, and that its line ends are not CRLF"
            .formatted(reason));
  }

  private static BadInputException cannotStart(String name, String why) {
    return new BadInputException("Cannot start %s: %s.".formatted(Text.quote(name), why));
  }

  private static Optional<Path> onPath(String name, Path folder) {
    return Stream.of(
            System.getenv().getOrDefault("PATH", "/bin:/usr/bin").split(File.pathSeparator, -1))
        .map(entry -> folder.resolve(entry).resolve(name))
        .filter(Executable::canRun)
        .findFirst();
  }

  private static boolean canRun(Path file) {
    return Files.isRegularFile(file) && Files.isExecutable(file);
  }
}
