package clocksaudit.job;

import clocksaudit.analysis.Condition;
import clocksaudit.analysis.Diagnosis;
import clocksaudit.analysis.Patterns;
import clocksaudit.analysis.StateCounts;
import clocksaudit.analysis.TestCase;
import clocksaudit.problem.Problem;
import clocksaudit.problem.Rules;
import clocksaudit.program.RunnerPool;
import clocksaudit.program.trial.Advice;
import clocksaudit.program.trial.Experiment;
import clocksaudit.program.trial.ProblemSearch;
import clocksaudit.program.trial.ShortestInput;
import clocksaudit.puzzle.MismatchKind;
import clocksaudit.referee.Referee;
import clocksaudit.tally.Attempt;
import clocksaudit.tally.PlacedMismatch;
import clocksaudit.tally.Tally;
import clocksaudit.tally.TraitCounts;
import clocksaudit.text.Text;
import java.io.IOException;
import java.io.Serializable;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The task that explains one solver's failures.
 *
 * @param solver the solver's place in the job's list
 * @param known what is known before the task starts
 * @param mayAdvise whether other problems may be suggested. A teacher has named the right one
 */
record DiagnosisTask(
    int solver, Tally tally, List<Attempt> attempts, Findings known, boolean mayAdvise)
    implements Serializable {
  private static final Duration TRIAL_TIME = Duration.ofSeconds(20);
  private static final Duration TRIAL_TIME_ON_A_BUDGET = Duration.ofSeconds(2);

  /**
   * What was found. A part is null if it was not looked for.
   *
   * @param judged the traits of all judged states
   * @param error why the search ended early, if it did
   */
  record Findings(
      List<TestCase> cases,
      @Nullable TraitCounts judged,
      @Nullable Diagnosis diagnosis,
      @Nullable Advice advice,
      @Nullable String error)
      implements Serializable {
    /** What the tally says by itself. */
    static Findings of(JobContext context, Tally tally) {
      Referee referee = context.referee();
      List<TestCase> cases =
          tally.simplest().stream()
              .map(failure -> TestCase.asItHappened(referee, context.order(), failure))
              .toList();
      return new Findings(cases, null, null, null, null);
    }

    Findings withPatterns(JobContext context, Tally tally, Patterns.Counter counter)
        throws InterruptedException {
      TraitCounts traits = counter.count(List.of()).traits();
      return new Findings(
          cases,
          traits,
          new Patterns(context.referee(), tally, traits).diagnosis(counter),
          advice,
          error);
    }
  }

  /**
   * An error with one solver must not cost the others their diagnoses, so it is part of the result.
   */
  Findings run(JobContext context, List<Problem> bundled) throws InterruptedException {
    Findings found = known;
    List<TestCase> cases = known.cases;
    Advice advice = null;
    String error = null;
    try {
      if (known.diagnosis == null) {
        found =
            known.withPatterns(context, tally, questions -> count(context, attempts, questions));
      }
      if (cases.stream().anyMatch(test -> test.stateNumbers().length > 1)) {
        cases = shortestCases(context);
      }
      if (mayHaveSolvedAnotherProblem(context)) {
        advice = advice(context, bundled).orElse(null);
      }
    } catch (IOException | RuntimeException e) {
      error = Text.reason(e);
    }
    return new Findings(cases, found.judged, found.diagnosis, advice, error);
  }

  /** Counts the states of some attempts that meet each list of conditions. */
  static StateCounts count(
      JobContext context, List<Attempt> attempts, List<List<Condition>> questions) {
    return StateCounts.of(
        context.referee(),
        context.order(),
        attempts.stream().map(attempt -> attempt.judged().range()).toList(),
        questions);
  }

  private List<TestCase> shortestCases(JobContext context)
      throws IOException, InterruptedException {
    SolverSpec.External program = SolverFiles.program(context, solver);
    List<TestCase> cases = new ArrayList<>();
    try (RunnerPool.Loan loan = RunnerPool.borrow(program.program(), false)) {
      ShortestInput shortest =
          new ShortestInput(
              context.referee(), context.order(), experiment(context, loan), program.timeLimit());
      for (PlacedMismatch failure : tally.simplest()) {
        cases.add(shortest.of(failure));
      }
    }
    return cases;
  }

  /** A program that gets all edge states right has understood its input and output. */
  boolean mayHaveSolvedAnotherProblem(JobContext context) {
    if (!mayAdvise || !(context.solvers().get(solver) instanceof SolverSpec.External)) {
      return false;
    }
    int edges = context.order().edges().length;
    return attempts.stream()
            .anyMatch(attempt -> attempt.judged().from() < edges && attempt.mismatches() > 0)
        || breaksOnlyTheTieRule();
  }

  private boolean breaksOnlyTheTieRule() {
    return tally.kinds().keySet().equals(Set.of(MismatchKind.NOT_LOWEST));
  }

  private Optional<Advice> advice(JobContext context, List<Problem> bundled)
      throws IOException, InterruptedException {
    Problem problem = context.problem();
    if (breaksOnlyTheTieRule()) {
      return problem.isPlain()
          ? Optional.of(
              new Advice(
                  problem.with(problem.rules().with(Rules.Ties.ANY)),
                  Advice.Basis.BREAKS_ONLY_THE_TIE_RULE))
          : Optional.empty();
    }
    SolverSpec.External program = SolverFiles.program(context, solver);
    try (RunnerPool.Loan loan = RunnerPool.borrow(program.program(), false)) {
      return new ProblemSearch(
              experiment(context, loan),
              program.program(),
              program.timeLimit(),
              problem,
              context.distances().get(),
              bundled)
          .findAdvice();
    }
  }

  private static Experiment experiment(JobContext context, RunnerPool.Loan loan) {
    Duration time =
        context.options().scope().budget() == null ? TRIAL_TIME : TRIAL_TIME_ON_A_BUDGET;
    long deadline = System.currentTimeMillis() + time.toMillis();
    return new Experiment(loan.runner(), () -> System.currentTimeMillis() >= deadline);
  }
}
