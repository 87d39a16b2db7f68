package clocksaudit.puzzle;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import clocksaudit.message.BadInputException;
import clocksaudit.message.Text;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;

/** Finds a puzzle by its bundled name or its file. */
public final class Puzzles {
  public static final List<String> BUNDLED =
      List.of("clocks", "merlin", "lights-out-4x4", "lights-out-5x5", "lights-out-5x6");

  private static final int MAX_FILE_BYTES = 1 << 20;

  private Puzzles() {}

  /** A bundled name wins over a file of that name, which {@code ./name} still reaches. */
  public static Puzzle load(String nameOrFile) {
    try (InputStream in = open(nameOrFile)) {
      byte[] bytes = in.readNBytes(MAX_FILE_BYTES + 1);
      if (bytes.length > MAX_FILE_BYTES) {
        throw new BadInputException(nameOrFile + ": the file is larger than the limit of 1 MiB.");
      }
      return PuzzleFile.parse(nameOrFile, new String(bytes, UTF_8));
    } catch (NoSuchFileException e) {
      throw new BadInputException(
          "There is no puzzle or file named '%s'. The bundled puzzles are %s."
              .formatted(nameOrFile, Text.list(BUNDLED, "and")),
          e);
    } catch (IOException | InvalidPathException e) {
      throw new BadInputException(
          "Cannot read the puzzle file %s: %s.".formatted(nameOrFile, Text.reason(e)), e);
    }
  }

  private static InputStream open(String nameOrFile) throws IOException {
    String name = nameOrFile.toLowerCase(Locale.ROOT);
    return BUNDLED.contains(name)
        ? requireNonNull(Puzzles.class.getResourceAsStream(name + ".toml"))
        : Files.newInputStream(Path.of(nameOrFile));
  }
}
