package clocksaudit.cli;

import static java.util.Objects.requireNonNull;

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
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;

/** Checks the options, and runs the audit of one solver. */
@CommandLine.Command(
    name = "run",
    description = "Audit a solver on every state, and write the Parquet tables and a report.",
    customSynopsis = "clocks-audit run [options] [SOURCE | -- PROGRAM [ARG...]]")
final class RunCommand extends AuditCommand {

  @Mixin private SolverOption solverOption = new SolverOption();

  RunCommand(Terminal terminal, Application application) {
    super(terminal, application);
  }

  @Override
  public Integer call() throws IOException, InterruptedException {
    return announce(audit());
  }

  /** Prints the summary, and returns the exit status. */
  int announce(Audit.Result<Report> result) throws IOException {
    return jobOptions.exitStatus(
        jobOptions.view.announce(result.outcome(), result.folder(), terminal));
  }

  Audit.Result<Report> audit() throws IOException, InterruptedException {
    Settings settings = jobOptions.settings();
    Problem loaded = loadFiles(settings);
    ClassPathOption.Found classes = findClass().orElse(null);
    Problem problem = classes == null && args.isEmpty() ? loaded : loaded.forUsersSolver();
    ClassSolver javaClass = classes == null ? null : javaClass(classes.copy());
    if (classes == null && args.isEmpty()) {
      solverOption.requireBuiltInFor(problem.puzzle());
    }
    problemOptions.explore(problem);
    AuditOptions options =
        scopeOptions.auditOptions(
            javaClass == null ? problem : problem.forValues(javaClass.type().listsMoves()),
            settings);
    try (Progress progress = terminal.progress()) {
      SolverSpec solver =
          javaClass != null
              ? javaClass
              : args.isEmpty() ? builtIn(options.space()) : program(problem, settings, progress);
      return audit(options, commands(problem, solverWords(classes)), solver, settings, progress);
    }
  }

  private List<String> solverWords(ClassPathOption.@Nullable Found found) {
    if (!given().has("--solver")) {
      return programWords();
    }
    boolean needsClassPath =
        found != null && !problemOptions.arguments().containsAll(found.arguments());
    return Stream.concat(
            Stream.of("--solver", solverOption.name()),
            needsClassPath ? requireNonNull(found).arguments().stream() : Stream.empty())
        .toList();
  }

  /** Where the class is that --solver names. Empty if it names none. */
  private Optional<ClassPathOption.Found> findClass() throws IOException {
    if (solverOption.builtIn().isPresent() && given().has("--solver")) {
      // Otherwise the built-in solver's pass would be taken for that of the user's class.
      BadInputException.require(
          !problemOptions.classPath.hasClassCalled(solverOption.name(), jobOptions.application),
          "--solver %s names both a built-in solver and a class of yours. Put your class in a package and give its whole name, or leave out its jar to audit the built-in solver."
              .formatted(Text.quote(solverOption.name())));
    }
    if (solverOption.builtIn().isPresent() || !args.isEmpty() || given().hasDashes()) {
      if (!given().has("--puzzle-class")) {
        given()
            .refuse(
                List.of("--classpath"), "is for a class that --solver or --puzzle-class names.");
      }
      return Optional.empty();
    }
    return problemOptions.classPath.find(solverOption.name(), jobOptions.application);
  }

  private ClassSolver javaClass(ClassPath classPath) throws IOException {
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
        SolverClass.find(solverOption.name(), classPath),
        programOptions.timeLimit());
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
