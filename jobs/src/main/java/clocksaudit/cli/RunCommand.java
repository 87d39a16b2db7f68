package clocksaudit.cli;

import clocksaudit.audit.Entrant;
import clocksaudit.job.Job;
import clocksaudit.job.Plan;
import clocksaudit.job.Progress;
import clocksaudit.job.Scope;
import clocksaudit.problem.Problem;
import clocksaudit.referee.Refereeing;
import clocksaudit.report.Report;
import clocksaudit.spark.Settings;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** Checks the options, and runs the audit of one solver. */
@CommandLine.Command(
    name = "run",
    description = "Audit a solver and write a report.",
    customSynopsis = "clocks-audit run [options] [-- PROGRAM [ARG...]]")
final class RunCommand implements Callable<Integer> {
  @Mixin private ProblemOptions problemOptions = new ProblemOptions();
  @Mixin private SolverOption solverOption = new SolverOption();
  @Mixin private ScopeOptions scopeOptions = new ScopeOptions();
  @Mixin private ProgramOptions programOptions = new ProgramOptions();
  @Mixin private JobOptions jobOptions = new JobOptions();

  @Parameters(
      paramLabel = "PROGRAM",
      description = "After --, the solver to audit, with its arguments.")
  private List<String> words = new ArrayList<>();

  @Spec private @Nullable CommandSpec spec;

  private final Terminal terminal;

  RunCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public Integer call() throws IOException, InterruptedException {
    Given given = Given.of(spec);
    Problem problem = programOptions.applyTo(problemOptions.load(given));
    Settings settings = jobOptions.settings();
    Scope scope = scopeOptions.scope(problem, settings);
    Refereeing referee = scopeOptions.referee(problem);
    Job.Result<Report> result;
    try (Progress progress = terminal.progress()) {
      List<String> solverWords =
          words.isEmpty() ? words : Stream.concat(Stream.of("--"), words.stream()).toList();
      Plan plan =
          new Plan(
              problem,
              solver(given, problem, settings),
              referee,
              scope,
              given.invocation(solverWords));
      result =
          new Job(
                  settings,
                  jobOptions.output(problem.name(), settings),
                  progress,
                  terminal.interruption())
              .audit(plan);
    }
    return Status.announce(result.outcome(), result.folder(), terminal);
  }

  private Entrant solver(Given given, Problem problem, Settings settings)
      throws IOException, InterruptedException {
    if (!words.isEmpty()) {
      Given.require(!given.has("--solver"), "Give --solver or a program, not both.");
      return programOptions.command(words, settings);
    }
    // A forgotten program must not turn into a pass for the built-in solver.
    Given.require(!given.hasDashes(), "Name a program after --.");
    given.refuse(ProgramOptions.NAMES, "is for programs. Name one after --.");
    given.refuse(List.of("--notation", "--recheck"), "is for programs. Name one after --.");
    return Entrant.of(solverOption.ableToSolve(problem, scopeOptions.statesBound(problem)));
  }
}
