package clocksaudit.program.language;

import static java.nio.charset.StandardCharsets.UTF_8;

import clocksaudit.program.launch.Executable;
import clocksaudit.text.BadInputException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds a language's tools on this machine, and asks them where they are installed. */
public final class Toolchain {
  private static final Path JDK = Path.of(System.getProperty("java.home"));

  /** What each command has printed, so that it runs once however many sources there are. */
  private static final Map<List<String>, List<String>> PRINTED = new HashMap<>();

  private Toolchain() {}

  /** Refuses a tool that is missing, in words that say what to install. */
  public static Path find(String name, Language language) throws IOException, InterruptedException {
    return lookFor(name, language)
        .orElseThrow(
            () ->
                new BadInputException(
                    "Cannot find %s. Install %s.".formatted(name, language.install())));
  }

  private static Optional<Path> lookFor(String name, Language language)
      throws IOException, InterruptedException {
    Path inJdk = JDK.resolve("bin").resolve(name);
    // Another JDK's compiler might make classes that this one cannot run.
    Optional<Path> found =
        Files.isExecutable(inJdk) || name.equals("javac")
            ? Optional.of(inJdk)
            : Executable.onPath(name, Path.of("").toAbsolutePath());
    found = found.filter(Files::isRegularFile);
    if (found.isPresent() && !language.locate().isBlank()) {
      found = ask(found.get(), language.locate()).stream().findFirst().map(Path::of);
    }
    return found.filter(Files::isRegularFile);
  }

  /**
   * The folders under which the language's tools say that they are installed. A built program may
   * need the compiler's libraries too, but an executor need not have the compiler.
   */
  public static List<Path> prefixes(Language language) throws IOException, InterruptedException {
    Optional<Path> tool =
        language.installation().isBlank() ? Optional.empty() : lookFor(language.tool(), language);
    List<Path> prefixes = new ArrayList<>();
    for (String line :
        tool.isEmpty() ? List.<String>of() : ask(tool.get(), language.installation())) {
      Path printed = Path.of(line);
      if (printed.isAbsolute() && Files.exists(printed)) {
        aboveLib(printed).or(() -> aboveLib(realPath(printed))).ifPresent(prefixes::add);
      }
    }
    return prefixes;
  }

  /** The names of the modules that come with the language, as far as its tool can list them. */
  public static List<String> standardModules(Language language)
      throws IOException, InterruptedException {
    Optional<Path> tool =
        language.standardModules().isBlank()
            ? Optional.empty()
            : lookFor(language.tool(), language);
    return tool.isEmpty() ? List.of() : ask(tool.get(), language.standardModules());
  }

  /** The files of one tool: the whole JDK for a tool of the JDK, and otherwise its own file. */
  public static Path filesOf(Path tool) {
    return tool.startsWith(JDK) ? JDK : tool;
  }

  private static Optional<Path> aboveLib(Path path) {
    return Stream.iterate(path, Objects::nonNull, Path::getParent)
        .filter(folder -> folder.endsWith("lib") || folder.endsWith("lib64"))
        .findFirst()
        .map(Path::getParent);
  }

  private static Path realPath(Path path) {
    try {
      return path.toRealPath();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The lines that the tool prints with these arguments, or none if it fails. */
  private static synchronized List<String> ask(Path tool, String arguments)
      throws IOException, InterruptedException {
    List<String> command = new ArrayList<>(List.of(tool.toString()));
    command.addAll(Language.split(arguments));
    List<String> lines = PRINTED.get(command);
    if (lines == null) {
      Process process;
      try {
        process =
            new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.DISCARD).start();
      } catch (IOException cannotStart) {
        return List.of();
      }
      process.getOutputStream().close();
      String printed = new String(process.getInputStream().readAllBytes(), UTF_8);
      lines = process.waitFor() == 0 ? printed.lines().toList() : List.of();
      PRINTED.put(command, lines);
    }
    return lines;
  }
}
