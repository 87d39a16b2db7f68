package clocksaudit.solvers.javaclass;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;

import clocksaudit.text.BadInputException;
import clocksaudit.text.Packaged;
import clocksaudit.text.Text;
import java.io.IOException;
import java.io.InputStream;
import java.net.JarURLConnection;
import java.net.URISyntaxException;
import java.net.URL;
import java.net.URLClassLoader;
import java.net.URLConnection;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;

/**
 * Finds the jars and folders that a class needs, in a JVM that someone else has started: by
 * spark-submit, in a shell, or as an application of their own.
 *
 * @param loader that of the thread that has asked for the audit
 * @param scratch a folder that is made if a class is in no file
 */
public record ClassSearch(ClassLoader loader, Path scratch) {
  private static final int CLASS_CONSTANT = 7;
  private static final Pattern TYPE_IN_A_DESCRIPTOR = Pattern.compile("L([\\w/$]+);");

  /** A user's class sees nothing of Spark or of this tool. */
  private static final Pattern HIDDEN = Pattern.compile("(org/apache/spark|clocksaudit)/.*");

  /**
   * The jars that the user has given to Spark, each once and without this tool's own. spark-submit
   * and the shells give their --jars to the class loader too.
   */
  public List<Path> usersJars(List<Path> ofTheContext) throws IOException {
    List<Path> all = new ArrayList<>();
    // A loader that has Spark itself, as under sbt, has far more than the user's jars.
    if (loader instanceof URLClassLoader withUrls
        && withUrls.findResource("org/apache/spark/SparkContext.class") == null) {
      Stream.of(withUrls.getURLs())
          .filter(url -> url.getProtocol().equals("file"))
          .map(ClassSearch::path)
          .filter(Files::exists)
          .forEach(all::add);
    }
    all.addAll(ofTheContext);
    List<Path> distinct = new ArrayList<>(List.of(Packaged.home(ClassSearch.class)));
    for (Path entry : all) {
      if (!hasCopy(distinct, entry)) {
        distinct.add(entry);
      }
    }
    return distinct.subList(1, distinct.size());
  }

  private static boolean hasCopy(List<Path> entries, Path entry) throws IOException {
    for (Path other : entries) {
      boolean areFiles = Files.isRegularFile(entry) && Files.isRegularFile(other);
      if (areFiles ? Files.mismatch(entry, other) < 0 : entry.equals(other)) {
        return true;
      }
    }
    return false;
  }

  /**
   * These entries, followed by those from which the loader has the class and whatever that refers
   * to. It refuses a class of which the entries hold two versions, or whose file cannot be read.
   */
  public List<Path> classPathFor(String name, List<Path> entries) throws IOException {
    Set<Path> classPath = new LinkedHashSet<>(entries);
    String root = name.replace('.', '/');
    try (URLClassLoader ofEntries = ClassPath.forLookingUp(entries)) {
      // Even if its own file is the same in both, the classes that it calls may differ.
      BadInputException.require(
          Collections.list(ofEntries.findResources(root + ".class")).size() < 2,
          "Spark's jars hold two versions of the class %s. Name the jar to audit with --classpath."
              .formatted(Text.quote(name)));
      Set<String> seen = new HashSet<>(Set.of(root));
      Deque<String> waiting = new ArrayDeque<>(seen);
      while (!waiting.isEmpty()) {
        String type = waiting.remove();
        URL inEntries = ofEntries.findResource(type + ".class");
        byte[] bytes = inEntries == null ? addFromLoader(type, classPath) : read(inEntries);
        if (bytes != null) {
          referredTo(bytes)
              .filter(HIDDEN.asMatchPredicate().negate())
              .filter(seen::add)
              .forEach(waiting::add);
        } else if (type.equals(root)) {
          checkUnknown(name);
        }
      }
    }
    return List.copyOf(classPath);
  }

  private void checkUnknown(String name) {
    try {
      Class.forName(name, false, loader);
    } catch (ClassNotFoundException | LinkageError unknown) {
      return;
    }
    throw new BadInputException(
        "The class file of %s cannot be read, so it cannot be hashed or sent to the executors. Put the class in a jar, and name that with --classpath."
            .formatted(Text.quote(name)));
  }

  /** Returns the class file, or null if the loader has none or it is the JDK's. */
  private byte @Nullable [] addFromLoader(String type, Set<Path> classPath) throws IOException {
    String file = type + ".class";
    URL url = loader.getResource(file);
    if (url == null || url.getProtocol().equals("jrt")) {
      return null;
    }
    byte[] bytes = read(url);
    if (url.getProtocol().equals("file")) {
      Path folder = path(url);
      for (int depth = Path.of(file).getNameCount(); depth > 0; depth--) {
        folder = requireNonNull(folder.getParent());
      }
      classPath.add(folder);
    } else if (url.toString()
        .matches("jar:file:[^!]*!/(META-INF/versions/\\d+/)?" + Pattern.quote(file))) {
      classPath.add(path(((JarURLConnection) url.openConnection()).getJarFileURL()));
    } else {
      Files.createDirectories(scratch.resolve(file).getParent());
      Files.write(scratch.resolve(file), bytes);
      classPath.add(scratch);
    }
    return bytes;
  }

  private static Stream<String> referredTo(byte[] classFile) {
    ClassReader reader = new ClassReader(classFile);
    char[] buffer = new char[reader.getMaxStringLength()];
    Stream<String> constants =
        IntStream.range(1, reader.getItemCount())
            .map(reader::getItem)
            .filter(offset -> offset > 0 && reader.readByte(offset - 1) == CLASS_CONSTANT)
            .mapToObj(offset -> reader.readUTF8(offset, buffer));
    return Stream.concat(
        constants,
        TYPE_IN_A_DESCRIPTOR
            .matcher(new String(classFile, ISO_8859_1))
            .results()
            .map(type -> type.group(1)));
  }

  /** Java's cache of open jars would give the old bytes of one that has been built again. */
  private static byte[] read(URL url) throws IOException {
    URLConnection connection = url.openConnection();
    connection.setUseCaches(false);
    try (InputStream in = connection.getInputStream()) {
      return in.readAllBytes();
    }
  }

  private static Path path(URL file) {
    try {
      return Path.of(file.toURI());
    } catch (URISyntaxException notEscaped) {
      return Path.of(file.getPath());
    }
  }
}
