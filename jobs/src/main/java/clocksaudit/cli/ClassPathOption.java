package clocksaudit.cli;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import clocksaudit.scratch.Scratch;
import clocksaudit.scratch.TempFolder;
import clocksaudit.solvers.javaclass.ClassPath;
import clocksaudit.solvers.javaclass.ClassSearch;
import clocksaudit.spark.Application;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import picocli.CommandLine.Option;

/** The option that says where a user's class is. */
final class ClassPathOption {
  /** A colon, unless it ends the scheme of a URI. */
  private static final Pattern SEPARATOR = Pattern.compile("(?<!^file|:file):(?!//)");

  @Option(
      names = "--classpath",
      paramLabel = "JAR[:MORE]",
      description =
          "The jars or folders that hold the class that --solver or --puzzle-class names. Default: spark-submit's --jars.")
  private List<String> classPaths = new ArrayList<>();

  /**
   * Where a class was found.
   *
   * @param entries those that a later command can name, which leaves out temporary copies
   */
  record Found(ClassPath copy, List<Path> entries) {
    /**
     * The option is spelt out even if spark-submit gave the jars, since the launcher would lack
     * them.
     */
    List<String> arguments() {
      return entries.isEmpty()
          ? List.of()
          : List.of(
              "--classpath",
              entries.stream().map(Path::toString).collect(joining(File.pathSeparator)));
    }
  }

  /**
   * Looks on --classpath, then among Spark's jars, and then with this thread's class loader. It is
   * empty if there was no jar or folder to look in.
   */
  Optional<Found> find(String name, Application application) throws IOException {
    List<Path> entries = given();
    Path scratch = TempFolder.newFolder();
    try {
      if (!ClassPath.hasClass(name, entries)) {
        ClassSearch search = search(scratch);
        entries.addAll(search.usersJars(application.fetchJars(scratch)));
        entries = search.classPathFor(name, entries);
      }
      return entries.isEmpty()
          ? Optional.empty()
          : Optional.of(
              new Found(
                  ClassPath.copyOf(entries),
                  entries.stream().filter(entry -> !entry.startsWith(scratch)).toList()));
    } finally {
      Scratch.delete(scratch);
    }
  }

  /** Whether the user's jars hold a class with this simple name, in any package. */
  boolean hasClassCalled(String simpleName, Application application) throws IOException {
    List<Path> entries = given();
    Path scratch = TempFolder.newFolder();
    try {
      entries.addAll(search(scratch).usersJars(application.fetchJars(scratch)));
      return ClassPath.hasClassCalled(simpleName, entries);
    } finally {
      Scratch.delete(scratch);
    }
  }

  private static ClassSearch search(Path scratch) {
    ClassLoader loader =
        requireNonNullElse(
            Thread.currentThread().getContextClassLoader(), ClassPathOption.class.getClassLoader());
    return new ClassSearch(loader, scratch.resolve("classes"));
  }

  private List<Path> given() {
    return SEPARATOR
        .splitAsStream(String.join(":", classPaths))
        .filter(entry -> !entry.isEmpty())
        .map(DriverFiles.NONE_SHIPPED::locate)
        .flatMap(ClassPathOption::expanded)
        .distinct()
        .collect(Collectors.toCollection(ArrayList::new));
  }

  /** As for Java, lib/* stands for all the jars in lib. */
  private static Stream<Path> expanded(String entry) {
    File file = new File(entry).getAbsoluteFile();
    File[] jars =
        file.getName().equals("*")
            ? requireNonNull(file.getParentFile())
                .listFiles((folder, name) -> name.endsWith(".jar"))
            : null;
    return jars == null ? Stream.of(Path.of(entry)) : Stream.of(jars).map(File::toPath).sorted();
  }
}
