package clocksaudit.text;

import java.io.IOException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/**
 * The bundled TOML files of puzzles or of problems, which a user names in the same place as a file
 * of their own.
 *
 * @param neighbour the class beside which they are packaged
 */
public record BundledFiles(String noun, Class<?> neighbour) {
  private static final String ENDING = ".toml";

  /** Whatever files are packaged, so that bundling one takes no code. */
  public List<String> names() {
    String folder = neighbour.getPackageName().replace('.', '/');
    Path home = Packaged.home(neighbour);
    try (java.nio.file.FileSystem jar =
            Files.isDirectory(home) ? null : FileSystems.newFileSystem(home);
        Stream<Path> files = Files.list(jar == null ? home.resolve(folder) : jar.getPath(folder))) {
      return files
          .map(file -> String.valueOf(file.getFileName()))
          .filter(name -> name.endsWith(ENDING))
          .map(name -> name.substring(0, name.length() - ENDING.length()))
          .sorted()
          .toList();
    } catch (IOException e) {
      throw new IllegalStateException(e);
    }
  }

  public boolean has(String name) {
    return name.matches("[\\w-]+")
        && neighbour.getResource(name.toLowerCase(Locale.ROOT) + ENDING) != null;
  }

  /** A bundled name wins over a file of that name, which {@code ./name} still reaches. */
  public String text(String nameOrFile) {
    try {
      return has(nameOrFile)
          ? Packaged.text(neighbour, nameOrFile.toLowerCase(Locale.ROOT) + ENDING)
          : TomlFile.read(Path.of(nameOrFile));
    } catch (NoSuchFileException e) {
      throw new BadInputException(
          "There is no %s or file named '%s'. The bundled %1$ss are %3$s."
              .formatted(noun, nameOrFile, Text.list(names(), "and")),
          e);
    } catch (IOException | InvalidPathException e) {
      throw new BadInputException(
          "Cannot read the %s file %s: %s.".formatted(noun, nameOrFile, Text.reason(e)), e);
    }
  }
}
