package clocksaudit.solvers;

import clocksaudit.analysis.TestCase;
import clocksaudit.job.spec.JobContext;
import clocksaudit.job.spec.SolverSpec;
import clocksaudit.problem.Problem;
import clocksaudit.problem.Rules;
import clocksaudit.program.RunnerPool;
import clocksaudit.program.trial.Advice;
import clocksaudit.program.trial.Experiment;
import clocksaudit.program.trial.ProblemSearch;
import clocksaudit.program.trial.ShortestInput;
import clocksaudit.puzzle.MismatchKind;
import clocksaudit.tally.PlacedMismatch;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * The runs that a task makes to explain a program's failures. None of them bears on the verdict.
 */
record ProgramDiagnosis(ProgramSolver solver, SolverSpec.Failures failures) {
  private static final Duration TRIAL_TIME = Duration.ofSeconds(20);
  private static final Duration TRIAL_TIME_ON_A_BUDGET = Duration.ofSeconds(2);

  List<TestCase> shortestCases() throws IOException, InterruptedException {
    JobContext context = failures.context();
    List<TestCase> cases = new ArrayList<>();
    try (RunnerPool.Loan loan = borrowRunner()) {
      ShortestInput shortest =
          new ShortestInput(
              context.referee(), context.order(), experiment(loan), solver.timeLimit());
      for (PlacedMismatch failure : failures.tally().simplest()) {
        cases.add(shortest.of(failure));
      }
    }
    return cases;
  }

  Optional<Advice> advice(List<Problem> others) throws IOException, InterruptedException {
    Problem problem = failures.context().problem();
    if (failures.tally().kinds().keySet().equals(Set.of(MismatchKind.NOT_LOWEST))) {
      return problem.isPlain()
          ? Optional.of(
              new Advice(
                  problem.with(problem.rules().with(Rules.Ties.ANY)),
                  Advice.Basis.BREAKS_ONLY_THE_TIE_RULE))
          : Optional.empty();
    } else if (!failsAnEdgeState()) {
      return Optional.empty();
    }
    try (RunnerPool.Loan loan = borrowRunner()) {
      return new ProblemSearch(
              experiment(loan),
              solver.program(),
              solver.timeLimit(),
              problem,
              failures.context().distances().get(),
              others)
          .findAdvice();
    }
  }

  /** A program that gets all edge states right has understood its input and output. */
  private boolean failsAnEdgeState() {
    int edges = failures.context().order().edges().length;
    return failures.attempts().stream()
        .anyMatch(attempt -> attempt.judged().from() < edges && attempt.mismatches() > 0);
  }

  private RunnerPool.Loan borrowRunner() throws IOException {
    return RunnerPool.borrow(solver.onThisMachine(failures.context(), failures.solver()), false);
  }

  private Experiment experiment(RunnerPool.Loan loan) {
    Duration time =
        failures.context().options().scope().budget() == null ? TRIAL_TIME : TRIAL_TIME_ON_A_BUDGET;
    long deadline = System.currentTimeMillis() + time.toMillis();
    return new Experiment(loan.runner(), () -> System.currentTimeMillis() >= deadline);
  }
}
