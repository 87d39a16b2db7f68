package clocksaudit.cli;

import clocksaudit.job.Audit;
import clocksaudit.job.AuditOptions;
import clocksaudit.job.Progress;
import clocksaudit.judge.SolverSpec;
import clocksaudit.order.StateSpace;
import clocksaudit.problem.Problem;
import clocksaudit.report.Report;
import clocksaudit.spark.Settings;
import java.io.IOException;
import java.util.List;
import picocli.CommandLine;

/** Checks the options, and runs the audit of one solver. */
@CommandLine.Command(
    name = "run",
    description = "Audit a solver and write a report.",
    customSynopsis = "clocks-audit run [options] [SOURCE | -- PROGRAM [ARG...]]")
final class RunCommand extends AuditCommand {
  RunCommand(Terminal terminal) {
    super(terminal);
  }

  @Override
  public Integer call() throws IOException, InterruptedException {
    Problem problem = programOptions.applyTo(problemOptions.load(given()));
    Settings settings = jobOptions.settings();
    AuditOptions options = scopeOptions.auditOptions(problem, settings, arguments());
    Audit.Result<Report> result;
    try (Progress progress = terminal.progress()) {
      SolverSpec solver = args.isEmpty() ? builtIn(options.space()) : program(settings, progress);
      result = audit(options, solver, settings, progress);
    }
    return view.announce(result.outcome(), result.folder(), terminal);
  }

  private SolverSpec builtIn(StateSpace space) {
    // A forgotten program must not turn into a pass for the built-in solver.
    GivenOptions.require(!given().hasDashes(), "Name a program after --.");
    for (List<String> options :
        List.of(ProgramOptions.NAMES, ProgramOptions.FOR_SOURCES, List.of("--notation"))) {
      given().refuse(options, "is for programs. Name a source file, or a command after --.");
    }
    return SolverSpec.of(
        solverOption.ableToSolve(space.problem(), scopeOptions.statesBound(space)));
  }
}
