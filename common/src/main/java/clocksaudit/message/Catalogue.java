package clocksaudit.message;

import java.io.IOException;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;

/**
 * The bundled TOML files of one sort, which a user names in the same place as a file of their own.
 *
 * @param neighbour the class beside which they are packaged
 */
public record Catalogue(String noun, Class<?> neighbour, List<String> names) {
  public boolean has(String name) {
    return names.contains(name.toLowerCase(Locale.ROOT));
  }

  /** A bundled name wins over a file of that name, which {@code ./name} still reaches. */
  public String text(String nameOrFile) {
    try {
      return has(nameOrFile)
          ? Text.resource(neighbour, nameOrFile.toLowerCase(Locale.ROOT) + ".toml")
          : TomlFile.read(Path.of(nameOrFile));
    } catch (NoSuchFileException e) {
      throw new BadInputException(
          "There is no %s or file named '%s'. The bundled %1$ss are %3$s."
              .formatted(noun, nameOrFile, Text.list(names, "and")),
          e);
    } catch (IOException | InvalidPathException e) {
      throw new BadInputException(
          "Cannot read the %s file %s: %s.".formatted(noun, nameOrFile, Text.reason(e)), e);
    }
  }
}
