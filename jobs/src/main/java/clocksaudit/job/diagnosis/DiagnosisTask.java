package clocksaudit.job.diagnosis;

import clocksaudit.analysis.CellCounts;
import clocksaudit.analysis.Diagnosis;
import clocksaudit.analysis.Patterns;
import clocksaudit.analysis.TestCase;
import clocksaudit.job.spec.Commands;
import clocksaudit.job.spec.JobContext;
import clocksaudit.job.spec.SolverSpec;
import clocksaudit.order.Range;
import clocksaudit.problem.Problem;
import clocksaudit.referee.Referee;
import clocksaudit.tally.Attempt;
import clocksaudit.tally.Tally;
import clocksaudit.text.Text;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The task that explains one solver's failures.
 *
 * @param solver the solver's place in the job's list
 * @param known what is known before the task starts
 */
public record DiagnosisTask(int solver, Tally tally, List<Attempt> attempts, Findings known)
    implements Serializable {

  /**
   * A suggestion as text. The problem itself stays behind, since it may hold a puzzle's tables.
   *
   * @param command audits the solver under that problem
   */
  public record OtherProblem(String sentence, String command) implements Serializable {
    static OtherProblem of(SolverSpec.Suggestion suggestion, JobContext context) {
      Commands other = context.commands().asRun().forProblem(suggestion.problem());
      return new OtherProblem(
          suggestion.sentence(), other.againWithLimits(context.options().scope()));
    }
  }

  /**
   * What was found. A part is null if it was not looked for.
   *
   * @param judged the cells of all judged states
   * @param error why the search ended early, if it did
   */
  public record Findings(
      List<TestCase> cases,
      @Nullable CellCounts judged,
      @Nullable Diagnosis diagnosis,
      @Nullable OtherProblem suggestion,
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

    Findings with(CellCounts counts) {
      return new Findings(cases, counts, diagnosis, suggestion, error);
    }
  }

  /**
   * An error with one solver must not cost the others their diagnoses, so it is part of the result.
   *
   * @param others the problems that may be suggested. If it is empty, no suggestion is made
   */
  public Findings run(JobContext context, List<Problem> others) throws InterruptedException {
    CellCounts judged = known.judged;
    Diagnosis diagnosis = null;
    List<TestCase> cases = known.cases;
    OtherProblem suggestion = null;
    String error = null;
    try {
      List<Range> ranges = rangesOf(attempts);
      if (judged == null) {
        judged = new CellCounts(context.problem().puzzle(), context.order(), ranges);
      }
      diagnosis = Patterns.diagnosis(context.referee(), context.order(), tally, ranges);
      SolverSpec spec = context.solvers().get(solver);
      SolverSpec.Failures failures = new SolverSpec.Failures(context, solver, tally, attempts);
      cases = spec.shortenCases(failures, cases);
      if (!others.isEmpty()) {
        suggestion =
            spec.suggestProblem(failures, others)
                .map(other -> OtherProblem.of(other, context))
                .orElse(null);
      }
    } catch (IOException | RuntimeException e) {
      error = Text.reason(e);
    }
    return new Findings(cases, judged, diagnosis, suggestion, error);
  }

  static List<Range> rangesOf(List<Attempt> attempts) {
    return attempts.stream().map(attempt -> attempt.judged().range()).toList();
  }
}
