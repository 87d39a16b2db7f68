package clocksaudit.job;

import clocksaudit.order.Batches;
import clocksaudit.order.StateOrder;
import clocksaudit.order.StateSpace;
import clocksaudit.problem.Problem;
import clocksaudit.problem.format.PlainFormat;
import clocksaudit.puzzle.PuzzleFile;
import clocksaudit.referee.Distances;
import clocksaudit.referee.method.DistanceMethod;
import clocksaudit.store.ResumeKey;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;

/** What to audit and how, whatever the solver. */
public record AuditOptions(StateSpace space, DistanceMethod distanceMethod, AuditScope scope)
    implements Serializable {
  public Problem problem() {
    return space.problem();
  }

  StateOrder order(Distances distances, List<SolverSpec> solvers) {
    if (scope.recheck() != null) {
      return StateOrder.listed(space, distances, scope.recheck().states(), scope.sample());
    }
    return solvers.stream().allMatch(this::suitsPlainOrder)
        ? StateOrder.plain(space, distances)
        : StateOrder.sampleOrder(space, distances, scope.sample(), scope.quick());
  }

  /**
   * A solver in this process that will see every state gains nothing from the order of a sample.
   */
  private boolean suitsPlainOrder(SolverSpec solver) {
    return !(solver instanceof SolverSpec.External)
        && scope.budget() == null
        && scope.recheck() == null
        && scope.sample() >= space.total();
  }

  Batches batches(StateOrder order, SolverSpec solver) {
    int most = solver.statesPerRun(problem());
    return new Batches(
        order.edges().length, order.size(), scope.recheck() == null ? Batches.FIRST : most, most);
  }

  ResumeKey resumeKey(SolverSpec solver) {
    Problem problem = problem();
    SortedMap<String, String> resumeKey = new TreeMap<>(solver.identity());
    resumeKey.put("the release of clocks-audit", Audit.VERSION);
    resumeKey.put("the puzzle", PuzzleFile.write(problem.puzzle()));
    resumeKey.put("the problem", problem.definition().text());
    if (problem.format() instanceof PlainFormat plain) {
      resumeKey.put("--notation", plain.notation().toString());
      resumeKey.put("--stream", Boolean.toString(plain.stream()));
    }
    resumeKey.put("--any-shortest", problem.rules().ties().toString());
    resumeKey.put("--reads", String.valueOf(problem.channels().reads()));
    resumeKey.put("--writes", String.valueOf(problem.channels().writes()));
    resumeKey.put("--referee", distanceMethod.toString());
    resumeKey.put("--sample", Long.toString(scope.sample()));
    resumeKey.put(
        "the order of the states (a --time-budget shuffles them)",
        Boolean.toString(suitsPlainOrder(solver)));
    resumeKey.put("the command (check or run)", Boolean.toString(scope.quick()));
    resumeKey.put("--stop-after", Long.toString(scope.stopAfter()));
    resumeKey.put("--keep-going", Boolean.toString(scope.keepGoing()));
    resumeKey.put("--solutions", Boolean.toString(scope.solutions()));
    resumeKey.put(
        "--recheck",
        scope.recheck() == null ? "" : Integer.toString(Arrays.hashCode(scope.recheck().states())));
    return new ResumeKey(resumeKey);
  }
}
