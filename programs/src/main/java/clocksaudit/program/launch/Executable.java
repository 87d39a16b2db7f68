package clocksaudit.program.launch;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNullElse;

import clocksaudit.text.BadInputException;
import clocksaudit.text.Text;
import clocksaudit.text.UnfinishedException;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds what a command would start, as a shell would, and refuses what could never run. */
public final class Executable {
  private static final int HEAD_BYTES = 256;

  private static final Map<Integer, String> ERRORS =
      Map.of(
          2,
          "it or its loader is missing",
          8,
          "it is not a program for this machine. Build it here",
          13,
          "permission denied");

  private Executable() {}

  /** Whether the locale lets Java pass this text to the system as it is. */
  public static boolean isExpressible(String text) {
    return text.indexOf('\uFFFD') < 0
        && Charset.forName(System.getProperty("sun.jnu.encoding")).newEncoder().canEncode(text);
  }

  /**
   * The names in a folder, or none if it cannot be read. One that Java cannot turn back into a path
   * is left out.
   */
  public static List<String> namesIn(Path folder) {
    return Stream.of(requireNonNullElse(folder.toFile().list(), new String[0]))
        .filter(Executable::isExpressible)
        .toList();
  }

  /** The file that a command's first word names, from this folder. */
  public static Path find(String name, Path folder) {
    Path file = name.contains("/") ? folder.resolve(name) : onPath(name, folder).orElse(null);
    if (file == null || !canRun(file)) {
      throw cannotStart(name, whyNot(name, folder.resolve(name)));
    }
    String head = head(file);
    if (head.startsWith("#!")) {
      checkInterpreter(name, head.substring(2).split("\n", -1)[0], folder);
    }
    return file;
  }

  /** The argv to execute. A script that names no interpreter is for sh. */
  public static List<String> commandLine(List<String> command, Path folder) {
    Path file = find(command.get(0), folder);
    String head = head(file);
    boolean bare = !head.isEmpty() && !head.startsWith("#!") && head.indexOf('\0') < 0;
    List<String> args = new ArrayList<>(bare ? List.of("/bin/sh") : List.of());
    args.add(command.get(0).contains("/") ? command.get(0) : file.toString());
    args.addAll(command.subList(1, command.size()));
    return args;
  }

  private static String whyNot(String name, Path file) {
    if (!name.contains("/")) {
      return "it is not on the PATH"
          + (Files.isRegularFile(file) ? ". For the file here, write ./" + name : "");
    }
    return Files.exists(file)
        ? "it is not an executable file. Check its permissions, or name its interpreter"
        : "there is no such file. On a cluster, send it with the job or put it on every worker";
  }

  private static void checkInterpreter(String name, String line, Path folder) {
    if (line.endsWith("\r")) {
      throw cannotStart(
          name, "its #! line ends in CRLF. Save it with LF line ends, or name its interpreter");
    }
    String[] args = line.strip().split("\\s+", -1);
    boolean byEnv = args[0].endsWith("/env") && args.length > 1 && args[1].matches("\\w[\\w.+-]*");
    if (!canRun(folder.resolve(args[0])) || (byEnv && onPath(args[1], folder).isEmpty())) {
      throw cannotStart(
          name, "its #! line names %s, which is not installed".formatted(Text.quote(line.strip())));
    }
  }

  /** Tells a file that cannot be executed from our own trouble, such as a failed fork. */
  public static RuntimeException failedToStart(String label, int errno) {
    return ERRORS.containsKey(errno)
        ? cannotStart(label, "the system cannot execute it: " + ERRORS.get(errno))
        : new UnfinishedException("The system could not start a process (error " + errno + ").");
  }

  private static BadInputException cannotStart(String name, String why) {
    return new BadInputException("Cannot start %s: %s.".formatted(Text.quote(name), why));
  }

  public static Optional<Path> onPath(String name, Path folder) {
    return Stream.of(
            System.getenv().getOrDefault("PATH", "/bin:/usr/bin").split(File.pathSeparator, -1))
        .filter(Executable::isExpressible)
        .map(entry -> folder.resolve(entry).resolve(name))
        .filter(Executable::canRun)
        .findFirst();
  }

  private static boolean canRun(Path file) {
    return Files.isRegularFile(file) && Files.isExecutable(file);
  }

  /** Empty for a file that may be executed but not read. */
  private static String head(Path file) {
    try (InputStream in = Files.newInputStream(file)) {
      return new String(in.readNBytes(HEAD_BYTES), ISO_8859_1);
    } catch (IOException e) {
      return "";
    }
  }
}
