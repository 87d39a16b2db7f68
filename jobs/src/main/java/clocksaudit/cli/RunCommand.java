package clocksaudit.cli;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import clocksaudit.job.Audit;
import clocksaudit.job.spec.AuditOptions;
import clocksaudit.job.spec.SolverSpec;
import clocksaudit.order.StateSpace;
import clocksaudit.problem.Problem;
import clocksaudit.progress.Progress;
import clocksaudit.report.Report;
import clocksaudit.solvers.BuiltInSolver;
import clocksaudit.solvers.ClassSolver;
import clocksaudit.solvers.javaclass.ClassPath;
import clocksaudit.solvers.javaclass.SolverClass;
import clocksaudit.spark.Application;
import clocksaudit.spark.Settings;
import clocksaudit.text.BadInputException;
import clocksaudit.text.Text;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Checks the options, and runs the audit of one solver. */
@CommandLine.Command(
    name = "run",
    description = "Audit a solver and write a report.",
    customSynopsis = "clocks-audit run [options] [SOURCE | -- PROGRAM [ARG...]]")
final class RunCommand extends AuditCommand {
  /** A colon, unless it ends the scheme of a URI. */
  private static final Pattern CLASS_PATH_SEPARATOR = Pattern.compile("(?<!^file|:file):(?!//)");

  @Mixin private SolverOption solverOption = new SolverOption();

  @Option(
      names = "--classpath",
      paramLabel = "JAR[:MORE]",
      description =
          "The jars or folders that hold the class that --solver names. Default: spark-submit's --jars.")
  private @Nullable String classPath;

  RunCommand(Terminal terminal, Application application) {
    super(terminal, application);
  }

  @Override
  public Integer call() throws IOException, InterruptedException {
    Settings settings = jobOptions.settings();
    Problem loaded = loadFiles(settings);
    List<Path> classes = classPathEntries();
    Problem problem = classes.isEmpty() && args.isEmpty() ? loaded : loaded.forUsersSolver();
    ClassSolver javaClass = classes.isEmpty() ? null : javaClass(classes);
    AuditOptions options =
        scopeOptions.auditOptions(
            javaClass == null ? problem : problem.forValues(javaClass.type().listsMoves()),
            settings);
    Audit.Result<Report> result;
    try (Progress progress = terminal.progress()) {
      SolverSpec solver =
          javaClass != null
              ? javaClass
              : args.isEmpty() ? builtIn(options.space()) : program(problem, settings, progress);
      result = audit(options, commands(problem, solverWords(classes)), solver, settings, progress);
    }
    return jobOptions.exitStatus(
        jobOptions.view.announce(result.outcome(), result.folder(), terminal));
  }

  /** The class path is spelt out even if spark-submit gave it, since the launcher would lack it. */
  private List<String> solverWords(List<Path> classes) {
    if (!given().has("--solver")) {
      return programWords();
    }
    String joined = classes.stream().map(Path::toString).collect(joining(File.pathSeparator));
    return classes.isEmpty()
        ? List.of("--solver", solverOption.name())
        : List.of("--solver", solverOption.name(), "--classpath", joined);
  }

  /** Where the class is that --solver names. Empty if it names none. */
  private List<Path> classPathEntries() throws IOException {
    if (solverOption.builtIn().isPresent() && given().has("--solver")) {
      // Otherwise the built-in solver's pass would be taken for that of the user's class.
      BadInputException.require(
          !ClassPath.hasClassCalled(solverOption.name(), givenClassPath()),
          "--solver %s names both a built-in solver and a class of yours. Put your class in a package and give its whole name, or leave out its jar to audit the built-in solver."
              .formatted(Text.quote(solverOption.name())));
    }
    if (solverOption.builtIn().isPresent() || !args.isEmpty() || given().hasDashes()) {
      given().refuse(List.of("--classpath"), "is for a class that --solver names.");
      return List.of();
    }
    return givenClassPath();
  }

  private List<Path> givenClassPath() {
    return classPath == null
        ? submittedJars()
        : CLASS_PATH_SEPARATOR
            .splitAsStream(classPath)
            .filter(entry -> !entry.isEmpty())
            .map(DriverFiles.NONE_SHIPPED::locate)
            .flatMap(RunCommand::expanded)
            .toList();
  }

  private ClassSolver javaClass(List<Path> entries) throws IOException {
    given()
        .refuse(
            List.of(
                "--reads",
                "--writes",
                "--stream",
                "--notation",
                "--memory-limit",
                "--sanitize",
                "--cold",
                "--no-sandbox",
                "--harness",
                "--entry"),
            "is for programs, not for a Java class.");
    return new ClassSolver(
        UUID.randomUUID(),
        SolverClass.find(solverOption.name(), ClassPath.copyOf(entries)),
        programOptions.timeLimit());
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

  /**
   * spark-submit fetches its --jars, and gives them to this thread's class loader beside our own
   * jar.
   */
  private static List<Path> submittedJars() {
    URL ours = RunCommand.class.getProtectionDomain().getCodeSource().getLocation();
    return Thread.currentThread().getContextClassLoader() instanceof URLClassLoader loader
        ? Stream.of(loader.getURLs())
            .map(URL::toString)
            .filter(url -> url.startsWith("file:") && !url.equals(ours.toString()))
            .map(url -> Path.of(URI.create(url)))
            .toList()
        : List.of();
  }

  private SolverSpec builtIn(StateSpace space) {
    // A forgotten program must not turn into a pass for the built-in solver.
    BadInputException.require(!given().hasDashes(), "Name a program after --.");
    for (List<String> options :
        List.of(ProgramOptions.NAMES, ProgramOptions.FOR_SOURCES, List.of("--notation"))) {
      given().refuse(options, "is for programs. Name a source file, or a command after --.");
    }
    return BuiltInSolver.of(
        solverOption.chooseBuiltIn(space.problem(), scopeOptions.minStatesToJudge(space)));
  }
}
