package clocksaudit.runner;

import static java.nio.charset.StandardCharsets.UTF_8;

import clocksaudit.message.BadInputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Finds a language's tools on this machine. */
final class Toolchain {
  private static final Map<String, Path> FOUND = new HashMap<>();

  private Toolchain() {}

  /** Refuses a tool that is missing, in words that say what to install. */
  static synchronized Path find(String name, Language language)
      throws IOException, InterruptedException {
    String key = name + " " + language.locate();
    Path tool = FOUND.get(key);
    if (tool == null) {
      tool = locate(name, language);
      FOUND.put(key, tool);
    }
    return tool;
  }

  private static Path locate(String name, Language language)
      throws IOException, InterruptedException {
    Path inJdk = Path.of(System.getProperty("java.home"), "bin").resolve(name);
    // Another JDK's compiler might make classes that this one cannot run.
    Optional<Path> found =
        Files.isExecutable(inJdk) || name.equals("javac")
            ? Optional.of(inJdk)
            : Executable.onPath(name, Path.of("").toAbsolutePath());
    if (found.isPresent() && !language.locate().isBlank()) {
      List<String> command = new ArrayList<>(List.of(found.get().toString()));
      command.addAll(Language.split(language.locate()));
      Process process =
          new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.DISCARD).start();
      process.getOutputStream().close();
      String path = new String(process.getInputStream().readAllBytes(), UTF_8).strip();
      found = process.waitFor() == 0 ? Optional.of(Path.of(path)) : Optional.empty();
    }
    return found
        .filter(Files::isRegularFile)
        .orElseThrow(
            () ->
                new BadInputException(
                    "Cannot find %s. Install %s.".formatted(name, language.install())));
  }
}
