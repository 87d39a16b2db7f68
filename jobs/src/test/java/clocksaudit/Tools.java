package clocksaudit;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;

/** Programs that some tests need beyond the JDK. */
public final class Tools {
  private Tools() {}

  /** The first of these on the PATH. Without one the test is skipped, except in CI. */
  public static Path require(String... names) {
    Optional<Path> found =
        Stream.of(names)
            .flatMap(
                name ->
                    Stream.of(System.getenv("PATH").split(":", -1))
                        .map(folder -> Path.of(folder, name)))
            .filter(Files::isExecutable)
            .findFirst();
    if (found.isEmpty() && System.getenv("CI") == null) {
      System.err.println("Skipping a test: " + names[0] + " is not on the PATH.");
      assumeTrue(false, names[0] + " is not on the PATH");
    }
    return found.orElseThrow(() -> new AssertionError(names[0] + " must be installed in CI"));
  }

  public static Path jdk(String name) {
    return Path.of(System.getProperty("java.home"), "bin", name);
  }
}
