package clocksaudit.cli;

import clocksaudit.job.Audit;
import clocksaudit.job.Commands;
import clocksaudit.job.SolverSpec;
import clocksaudit.problem.Problem;
import clocksaudit.problem.ProblemFile;
import clocksaudit.program.RunnerPool;
import clocksaudit.program.build.Source;
import clocksaudit.program.launch.CrashCause;
import clocksaudit.program.launch.RunResult;
import clocksaudit.program.trial.Experiment;
import clocksaudit.program.trial.ProblemSearch;
import clocksaudit.progress.Progress;
import clocksaudit.puzzle.PuzzleFile;
import clocksaudit.report.Report;
import clocksaudit.report.Summary;
import clocksaudit.report.view.TerminalView;
import clocksaudit.spark.Settings;
import clocksaudit.store.Folder;
import clocksaudit.text.BadInputException;
import clocksaudit.text.Text;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;

/** A short audit of one program, for a problem that it finds out by itself. */
@CommandLine.Command(
    name = "check",
    description =
        "Take a quick look at one solution: find its problem, and a board that it gets wrong.",
    customSynopsis = "clocks-audit [check] [options] SOURCE")
final class CheckCommand extends AuditCommand {
  private static final String PLAIN_CLOCKS = "The Clocks on stdin";
  private static final Duration SEARCH_TIME = Duration.ofSeconds(30);

  /** Each of these says what the program solves. */
  private static final List<String> PROBLEM_OPTIONS =
      List.of("--problem", "--puzzle", "--notation", "--stream", "--any-shortest");

  CheckCommand(Terminal terminal) {
    super(terminal);
  }

  @Override
  public Integer call() throws IOException, InterruptedException {
    GivenOptions.require(!args.isEmpty(), "Name the source file to check.");
    scopeOptions.beQuick();
    Problem problem = programOptions.applyTo(problemOptions.load(given())).forUsersSolver();
    Commands commands = commands(problem, programWords());
    Settings settings = jobOptions.settings();
    Audit.Result<Report> result;
    SolverSpec.External solver;
    try (Progress progress = terminal.progress()) {
      boolean isProblemGiven = PROBLEM_OPTIONS.stream().anyMatch(given()::has);
      solver = program(isProblemGiven ? problem : null, settings, progress);
      if (!isProblemGiven) {
        problem = findProblem(solver, commands, progress);
        commands = commands.forProblem(problem);
        view.remark(
            "%s looks like a solution to %s."
                .formatted(Text.printable(solver.label()), title(problem)),
            progress,
            terminal);
      }
      result =
          audit(scopeOptions.auditOptions(problem, settings), commands, solver, settings, progress);
    }
    Report report = result.outcome();
    String text =
        TerminalView.brief(
            report, result.folder(), nextStep(report, result.folder(), commands, solver));
    return view.announce(report, text, result.folder(), terminal);
  }

  private Problem findProblem(SolverSpec.External solver, Commands commands, Progress progress)
      throws IOException, InterruptedException {
    progress.begin("Looking for the problem", 1, SEARCH_TIME.toMillis());
    List<Problem> problems =
        Stream.concat(
                Stream.of(Problem.of(PuzzleFile.load("clocks"))),
                ProblemFile.loadBundled().stream())
            .map(programOptions::applyTo)
            .toList();
    long deadline = System.currentTimeMillis() + SEARCH_TIME.toMillis();
    try (RunnerPool.Loan loan = RunnerPool.borrow(solver.program(), false)) {
      Experiment experiment =
          new Experiment(
              loan.runner(),
              () -> {
                progress.tick();
                return System.currentTimeMillis() >= deadline || terminal.interruption().happened();
              });
      ProblemSearch search = new ProblemSearch(experiment, solver.program(), problems);
      List<ProblemSearch.Trial> fitting = search.fitting(solver.timeLimit());
      terminal.interruption().check();
      if (fitting.size() == 1) {
        return fitting.get(0).problem();
      }
      throw undecided(
          solver,
          commands,
          fitting.isEmpty() ? search.possible() : fitting,
          !fitting.isEmpty(),
          search.firstRun());
    }
  }

  private BadInputException undecided(
      SolverSpec.External solver,
      Commands commands,
      List<ProblemSearch.Trial> candidates,
      boolean severalFit,
      Optional<RunResult> firstRun) {
    List<String> lines = new ArrayList<>();
    if (!severalFit) {
      firstRun.ifPresent(
          run -> lines.add("Given a board of %s, it %s.".formatted(PLAIN_CLOCKS, behaviour(run))));
      solver
          .program()
          .hints(firstRun.map(RunResult::stderr).orElse(""))
          .forEach(hint -> lines.add("Hint: " + hint));
    }
    for (ProblemSearch.Trial trial : candidates) {
      lines.add(
          "For %s it got %d of %s right. To check it as that, run:"
              .formatted(
                  title(trial.problem()), trial.right(), Text.count(trial.tried(), "board")));
      lines.add("  " + commands.naming(trial.problem()).again());
    }
    if (!severalFit) {
      lines.addAll(
          Text.wrap(
              "Name its problem with --problem: a TOML file, or one of %s."
                  .formatted(Text.list(ProblemFile.BUNDLED.names(), "and")),
              TerminalView.WIDTH));
    }
    return new BadInputException(
        (severalFit
                ? "%s fits more than one problem."
                : "Cannot tell which problem %s solves: for none did it get half of the trial boards right.")
            .formatted(Text.quote(solver.label())),
        String.join("\n", lines));
  }

  private static String behaviour(RunResult run) {
    return switch (run.ending()) {
      case WELL ->
          run.output().isBlank()
              ? "printed nothing"
              : "printed " + Text.quote(run.output().strip());
      case CRASHED, KILLED -> "crashed (%s)".formatted(CrashCause.of(run.status(), run.stderr()));
      case TIMED_OUT, STOPPED, STARVED -> "did not end in time";
      default -> "failed: " + run.why();
    };
  }

  private static String title(Problem problem) {
    return problem.isPlain() ? PLAIN_CLOCKS : problem.name();
  }

  private TerminalView.NextStep nextStep(
      Report report, @Nullable Folder folder, Commands commands, SolverSpec.External solver) {
    Summary summary = report.summary();

    if (summary.subject().tryCommand() != null) {
      return new TerminalView.NextStep("To audit it that way", summary.subject().tryCommand());
    } else if (!summary.passed()) {
      return new TerminalView.NextStep("After a fix, check it again", commands.again());
    } else if (!summary.complete()) {
      return new TerminalView.NextStep("To try every state", commands.asRun().again());
    } else if (solver.program() instanceof Source source && source.couldBeSanitized()) {
      return new TerminalView.NextStep(
          "To look for memory errors too", commands.sanitized().again());
    }
    return new TerminalView.NextStep(
        "For the whole summary",
        Text.command(List.of("clocks-audit", "show", String.valueOf(folder))));
  }
}
