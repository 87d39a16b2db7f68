package clocksaudit.solvers.javaclass;

import static java.util.Objects.requireNonNullElse;

import clocksaudit.scratch.TempFolder;
import clocksaudit.text.BadInputException;
import clocksaudit.text.Sha256;
import clocksaudit.text.Text;
import java.io.BufferedOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Serializable;
import java.lang.reflect.Modifier;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;

/**
 * A copy of a user's class path, as jars in the temporary folder. A rebuild in mid-run changes
 * nothing, and each jar can be sent to the executors.
 *
 * @param sha256 the hash of the names and bytes of all its files
 */
public record ClassPath(List<String> jars, String sha256) implements Serializable {
  private static final int MAX_FILES = 100_000;

  /** The copies by their hashes, so that many audits in one JVM do not fill its disk. */
  private static final Map<String, Path> COPIES = new ConcurrentHashMap<>();

  /** The copies are removed when the JVM ends. */
  public static ClassPath copyOf(List<Path> entries) throws IOException {
    List<Path> jars = new ArrayList<>();
    for (Path entry : entries) {
      if (!Files.isReadable(entry)) {
        throw new BadInputException(
            "There is no jar or folder %s. Check --classpath."
                .formatted(Text.quote(entry.toString())));
      }
      Path jar = TempFolder.newFile(".jar");
      try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(jar))) {
        if (Files.isDirectory(entry)) {
          pack(entry, out);
        } else {
          Files.copy(entry, out);
        }
      }
      // In a long session, the system may have cleared an earlier copy away.
      Path kept =
          COPIES.merge(
              Sha256.ofFiles(List.of(jar)),
              jar,
              (earlier, now) -> Files.exists(earlier) ? earlier : now);
      if (!kept.equals(jar)) {
        Files.delete(jar);
      }
      jars.add(kept);
    }
    return new ClassPath(jars.stream().map(Path::toString).toList(), Sha256.ofFiles(jars));
  }

  /** Whether these jars and folders hold a class with this simple name, in any package. */
  public static boolean hasClassCalled(String simpleName, List<Path> entries) throws IOException {
    for (Path entry : entries) {
      if (fileNames(entry).stream()
          .anyMatch(name -> ("/" + name).endsWith("/" + simpleName + ".class"))) {
        return true;
      }
    }
    return false;
  }

  /** Whether these jars and folders hold the class with this whole name. */
  public static boolean hasClass(String name, List<Path> entries) throws IOException {
    try (URLClassLoader loader = forLookingUp(entries)) {
      return loader.findResource(name.replace('.', '/') + ".class") != null;
    }
  }

  /** A loader in which to look for files. */
  static URLClassLoader forLookingUp(List<Path> entries) throws IOException {
    return new URLClassLoader(urls(entries), null);
  }

  private static URL[] urls(List<Path> entries) throws IOException {
    List<URL> urls = new ArrayList<>();
    for (Path entry : entries) {
      urls.add(entry.toUri().toURL());
    }
    return urls.toArray(URL[]::new);
  }

  private static List<String> fileNames(Path entry) throws IOException {
    if (Files.isRegularFile(entry)) {
      try (ZipFile jar = new ZipFile(entry.toFile())) {
        return jar.stream().map(ZipEntry::getName).toList();
      }
    }
    Map<String, File> files = new TreeMap<>();
    list(entry.toFile(), "", files);
    return List.copyOf(files.keySet());
  }

  /** The jar has no times in it, so the same files give the same hash. */
  private static void pack(Path folder, OutputStream out) throws IOException {
    SortedMap<String, File> files = new TreeMap<>();
    list(folder.toFile(), "", files);
    ZipOutputStream zip = new ZipOutputStream(out);
    for (Map.Entry<String, File> file : files.entrySet()) {
      ZipEntry entry = new ZipEntry(file.getKey());
      entry.setTimeLocal(LocalDateTime.of(2000, 1, 1, 0, 0));
      zip.putNextEntry(entry);
      Files.copy(file.getValue().toPath(), zip);
    }
    zip.close();
  }

  /**
   * Hidden files and reports are left out, since an audit that writes them must still be able to
   * resume.
   */
  private static void list(File folder, String prefix, Map<String, File> files) {
    for (File file : requireNonNullElse(folder.listFiles(), new File[0])) {
      if (files.size() == MAX_FILES) {
        throw new BadInputException(
            "A folder on the class path has more than %s. Name just the folder of classes."
                .formatted(Text.count(MAX_FILES, "file")));
      } else if (file.isFile() && !file.isHidden()) {
        files.put(prefix + file.getName(), file);
      } else if (!file.isHidden() && !new File(file, "_FILES").exists()) {

        list(file, prefix + file.getName() + "/", files);
      }
    }
  }

  /**
   * Hands over a public class that has a public constructor without arguments, and refuses any
   * other. It runs none of its code.
   *
   * @param shape says what the class should be like
   */
  <T> T inspect(String name, String shape, Function<Class<?>, T> inspection) throws IOException {
    try (URLClassLoader loader = newLoader()) {
      Class<?> type = Class.forName(name, false, loader);
      BadInputException.require(
          Modifier.isPublic(type.getModifiers()) && !Modifier.isAbstract(type.getModifiers()),
          "%s %s is not public, or is abstract.".formatted(shape, Text.quote(name)));
      BadInputException.require(
          Stream.of(type.getConstructors())
              .anyMatch(constructor -> constructor.getParameterCount() == 0),
          "%s %s has no public constructor without arguments.".formatted(shape, Text.quote(name)));
      return inspection.apply(type);
    } catch (ClassNotFoundException e) {
      throw new BadInputException(
          "There is no class %s on the class path. Give its whole name, such as com.acme.Mine, and its jar or folder of classes."
              .formatted(Text.quote(name)),
          e);
    } catch (LinkageError e) {
      throw new BadInputException(
          "The class %s cannot be loaded: %s."
              .formatted(Text.quote(name), Text.brief(e.toString(), 300)),
          e);
    }
  }

  /** An instance from a new class loader, which becomes the calling thread's context loader. */
  Object newInstance(String name) throws IOException, ReflectiveOperationException {
    ClassLoader loader = newLoader();
    Thread.currentThread().setContextClassLoader(loader);
    return Class.forName(name, true, loader).getConstructor().newInstance();
  }

  /**
   * A new loader, with statics of its own, that sees the JDK and nothing of Spark or of this tool.
   */
  private URLClassLoader newLoader() throws IOException {
    return new SolverLoader(urls(jars.stream().map(Path::of).toList()));
  }
}
