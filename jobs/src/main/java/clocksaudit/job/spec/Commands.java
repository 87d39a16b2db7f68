package clocksaudit.job.spec;

import clocksaudit.problem.Problem;
import clocksaudit.store.HadoopFolder;
import java.io.Serializable;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The commands that the tool offers. They are built from these values and never from what was
 * typed, so none can hold a Spark setting, which may be a password.
 *
 * @param command the subcommand, such as run
 * @param problemWords the options that name the puzzle or problem, or none for the default puzzle
 * @param solver the words that name what is audited, which come last
 */
public record Commands(
    String command,
    Problem problem,
    List<String> problemWords,
    SolverOptions solverOptions,
    List<String> solver)
    implements Serializable {

  /** The same settings for the command {@code run}. */
  public Commands asRun() {
    return new Commands("run", problem, problemWords, solverOptions, solver);
  }

  /** The same settings for another problem, which must be a bundled one unless it is the same. */
  public Commands forProblem(Problem other) {
    return other.definition().equals(problem.definition())
        ? new Commands(command, other, problemWords, solverOptions, solver)
        : withExplicitProblem(other);
  }

  /** The same settings, with the problem or puzzle named even if it is the default. */
  public Commands withExplicitProblem(Problem bundled) {
    return new Commands(
        command,
        bundled,
        List.of(bundled.isPlain() ? "--puzzle" : "--problem", bundled.name()),
        solverOptions,
        solver);
  }

  /** The same audit with these options for the solvers, in place of the report in its output. */
  public String replacing(SolverOptions other, AuditOptions options, Destination destination) {
    return with(other)
        .withAllOptions(options, options.scope().budget(), destination.overwriting())
        .text();
  }

  public Commands with(SolverOptions other) {
    return new Commands(command, problem, problemWords, other, solver);
  }

  /** A new audit, with nothing said of its report or its size. */
  public String again() {
    return start().add(solver).text();
  }

  /** A new audit of this size. */
  public String againWithLimits(AuditScope scope) {
    return start().limits(scope, scope.quick() ? null : scope.budget()).add(solver).text();
  }

  /** An audit of the failures in this report. */
  public String recheck(AuditScope scope, HadoopFolder report) {
    return start()
        .add(scope.keepGoing() ? List.of("--keep-going") : List.of())
        .add(List.of("--recheck", report.toString()))
        .add(solver)
        .text();
  }

  /** This audit with every option that it has, under this time budget. */
  public OptionList withAllOptions(
      AuditOptions options, @Nullable Duration budget, Destination destination) {
    return start().scope(options, budget).job(options.scope(), destination).add(solver);
  }

  /** Not a whole command, but the options that bear on the verdict. */
  public String options(AuditOptions options) {
    return solverOptions
        .addTo(new OptionList().problem(problem, problemWords))
        .scope(options, options.scope().budget())
        .text();
  }

  private OptionList start() {
    return solverOptions.addTo(
        new OptionList().add(List.of("clocks-audit", command)).problem(problem, problemWords));
  }
}
