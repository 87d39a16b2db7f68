package clocksaudit.text;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URISyntaxException;
import java.nio.file.Path;

/** Reads the files that are packaged with the tool, each beside some class. */
public final class Packaged {
  private Packaged() {}

  /** A file of conf/: the editable one that the launcher points to, or else the packaged copy. */
  public static String conf(Class<?> neighbour, String name) throws IOException {
    String folder = System.getProperty("clocks-audit.conf");
    return folder == null ? text(neighbour, name) : TomlFile.read(Path.of(folder, name));
  }

  public static String text(Class<?> neighbour, String name) {
    return new String(bytes(neighbour, name), UTF_8);
  }

  public static byte[] bytes(Class<?> neighbour, String name) {
    try (InputStream in = requireNonNull(neighbour.getResourceAsStream(name), name)) {
      return in.readAllBytes();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The jar or folder from which a class was loaded. */
  public static Path home(Class<?> type) {
    try {
      return Path.of(type.getProtectionDomain().getCodeSource().getLocation().toURI());
    } catch (URISyntaxException e) {
      throw new IllegalStateException(e);
    }
  }
}
