package clocksaudit.cli;

import static java.util.stream.Collectors.joining;

import clocksaudit.job.Audit;
import clocksaudit.job.spec.Commands;
import clocksaudit.problem.Problem;
import clocksaudit.problem.ProblemFile;
import clocksaudit.problem.format.Notation;
import clocksaudit.problem.format.PlainFormat;
import clocksaudit.program.Program;
import clocksaudit.program.RunnerPool;
import clocksaudit.program.build.Source;
import clocksaudit.program.launch.CrashCause;
import clocksaudit.program.launch.RunResult;
import clocksaudit.program.trial.Advice;
import clocksaudit.program.trial.Experiment;
import clocksaudit.program.trial.ProblemSearch;
import clocksaudit.program.trial.ProblemTrial;
import clocksaudit.progress.Progress;
import clocksaudit.referee.method.DistanceMethod;
import clocksaudit.report.Report;
import clocksaudit.report.Summary;
import clocksaudit.report.view.TerminalView;
import clocksaudit.solvers.ProgramSolver;
import clocksaudit.spark.Application;
import clocksaudit.spark.Settings;
import clocksaudit.store.HadoopFolder;
import clocksaudit.text.BadInputException;
import clocksaudit.text.Text;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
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
      List.of(
          "--problem", "--puzzle", "--puzzle-class", "--notation", "--stream", "--any-shortest");

  CheckCommand(Terminal terminal, Application application) {
    super(terminal, application);
  }

  @Override
  public Integer call() throws IOException, InterruptedException {
    BadInputException.require(!args.isEmpty(), "Name the source file to check.");
    scopeOptions.beQuick();
    Settings settings = jobOptions.settings();
    Problem problem = loadFiles(settings).forUsersSolver();
    problemOptions.explore(problem);
    Commands commands = commands(problem, programWords());
    Audit.Result<Report> result;
    ProgramSolver solver;
    boolean isProblemGiven = PROBLEM_OPTIONS.stream().anyMatch(given()::has);
    try (Progress progress = terminal.progress()) {
      solver = program(isProblemGiven ? problem : null, settings, progress);
      if (!isProblemGiven) {
        problem = findProblem(solver, problem, commands, progress);
        commands = commands.forProblem(problem);
        jobOptions.view.remark(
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
    if (!isProblemGiven) {
      text += "The problem was a guess. If your task differs from it, name yours with --problem.\n";
    }
    return jobOptions.exitStatus(jobOptions.view.announce(report, text, result.folder(), terminal));
  }

  private Problem findProblem(
      ProgramSolver solver, Problem plain, Commands commands, Progress progress)
      throws IOException, InterruptedException {
    progress.begin("Looking for the problem", 1, SEARCH_TIME.toMillis());
    List<Problem> bundled =
        ProblemFile.loadBundled().stream().map(programOptions::applyTo).toList();
    long deadline = System.currentTimeMillis() + SEARCH_TIME.toMillis();
    try (RunnerPool.Loan loan = RunnerPool.borrow(solver.program(), false)) {
      Experiment experiment =
          new Experiment(
              loan.runner(),
              () -> {
                progress.tick();
                return System.currentTimeMillis() >= deadline || terminal.interruption().happened();
              });
      ProblemSearch search =
          new ProblemSearch(
              experiment,
              solver.program(),
              solver.timeLimit(),
              plain,
              DistanceMethod.Standard.quickly(plain),
              bundled);
      List<ProblemTrial> fitting = search.findFitting();
      terminal.interruption().check();
      if (fitting.size() == 1) {
        Problem found = fitting.get(0).problem();
        // A file name that no bundled problem has may be misspelt, so the user must ask for it.
        if (found.isPlain() && !found.channels().equals(plain.channels())) {
          throw new BadInputException(
              "%s uses a file that no bundled problem has.".formatted(Text.quote(solver.label())),
              new Advice(found, Advice.Basis.FITS).sentence(plain)
                  + "\n"
                  + offer(fitting.get(0), commands));
        }
        return found;
      } else if (fitting.size() > 1) {
        throw new BadInputException(
            "%s fits more than one problem.".formatted(Text.quote(solver.label())),
            fitting.stream().map(trial -> offer(trial, commands)).collect(joining("\n")));
      }
      String why =
          System.currentTimeMillis() >= deadline
              ? "the search ran out of time after " + Text.duration(SEARCH_TIME.toMillis())
              : "for none did it get half of the trial boards right";
      throw new BadInputException(
          "Cannot tell which problem %s solves: %s.".formatted(Text.quote(solver.label()), why),
          describeNearest(search, solver.program(), commands));
    }
  }

  private static String describeNearest(ProblemSearch search, Program program, Commands commands)
      throws IOException, InterruptedException {
    ProblemTrial nearest = search.findNearest();
    String opening =
        nearest.likeness() > 0
            ? "The nearest is %s."
            : "Its output is like that of no problem. The first that was tried is %s.";
    List<String> lines = new ArrayList<>(List.of(opening.formatted(title(nearest.problem()))));
    nearest
        .sample()
        .ifPresent(
            sample -> {
              lines.add(
                  "Given this input, it %s, and the right output is %s:"
                      .formatted(
                          behaviour(sample.run()), Text.quote(sample.rightOutput().strip())));
              lines.add(sample.input().indent(2).stripTrailing());
              program
                  .hints(sample.run().stderr(), false)
                  .forEach(hint -> lines.add("Hint: " + hint));
            });
    if (nearest.likeness() > 0 || search.isNamed(nearest)) {
      lines.add(offer(nearest, commands));
    }
    lines.addAll(
        Text.wrap(
            "You can name its problem with --problem: a TOML file, or one of %s."
                .formatted(Text.list(ProblemFile.BUNDLED.names(), "and")),
            TerminalView.WIDTH));
    return String.join("\n", lines);
  }

  private static String offer(ProblemTrial trial, Commands commands) {
    return "To check it as %s, run:\n  %s"
        .formatted(title(trial.problem()), commands.withExplicitProblem(trial.problem()).again());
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
    if (!(problem.format() instanceof PlainFormat plain)) {
      return problem.name();
    }
    return (problem.channels().reads() == null
            ? PLAIN_CLOCKS
            : "The Clocks in " + problem.channels().reads())
        + (plain.notation() == Notation.STEPS ? ", as steps" : "")
        + (plain.stream() ? ", with a board on each line" : "");
  }

  private TerminalView.NextStep nextStep(
      Report report, @Nullable HadoopFolder folder, Commands commands, ProgramSolver solver) {
    Summary summary = report.summary();

    if (summary.setup().tryCommand() != null) {
      return new TerminalView.NextStep("To audit it that way", summary.setup().tryCommand());
    } else if (!summary.passed()) {
      return new TerminalView.NextStep("After a fix, check it again", commands.again());
    } else if (!summary.complete()) {
      return new TerminalView.NextStep("To try every state", commands.asRun().again());
    } else if (solver.program() instanceof Source source && source.couldBeSanitized()) {
      return new TerminalView.NextStep(
          "To look for memory errors too",
          commands.with(programOptions.settings().withSanitize(true)).again());
    }
    return folder == null
        ? new TerminalView.NextStep("To get a report, check it again", commands.again())
        : new TerminalView.NextStep(
            "For the whole summary",
            Text.command(List.of("clocks-audit", "show", folder.toString())));
  }
}
