package clocksaudit.job;

import clocksaudit.order.Batches;
import clocksaudit.order.StateOrder;
import clocksaudit.order.StateSpace;
import clocksaudit.problem.Problem;
import clocksaudit.problem.format.PlainFormat;
import clocksaudit.puzzle.PuzzleFile;
import clocksaudit.referee.Distances;
import clocksaudit.referee.method.DistanceMethod;
import clocksaudit.store.Subject;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;

/** What to audit and how, whatever the solver. */
public record AuditOptions(StateSpace space, DistanceMethod referee, AuditScope scope)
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

  Subject subject(SolverSpec solver) {
    Problem problem = problem();
    SortedMap<String, String> subject = new TreeMap<>(solver.identity());
    subject.put("the release of clocks-audit", Audit.VERSION);
    subject.put("the puzzle", PuzzleFile.write(problem.puzzle()));
    subject.put("the problem", problem.definition().text());
    if (problem.format() instanceof PlainFormat plain) {
      subject.put("--notation", plain.notation().toString());
      subject.put("--stream", Boolean.toString(plain.stream()));
    }
    subject.put("--any-shortest", problem.rules().ties().toString());
    subject.put("--reads", String.valueOf(problem.channels().reads()));
    subject.put("--writes", String.valueOf(problem.channels().writes()));
    subject.put("--referee", referee.toString());
    subject.put("--sample", Long.toString(scope.sample()));
    subject.put(
        "the order of the states (a --time-budget shuffles them)",
        Boolean.toString(suitsPlainOrder(solver)));
    subject.put("the command (check or run)", Boolean.toString(scope.quick()));
    subject.put("--stop-after", Long.toString(scope.stopAfter()));
    subject.put("--keep-going", Boolean.toString(scope.keepGoing()));
    subject.put("--solutions", Boolean.toString(scope.solutions()));
    subject.put(
        "--recheck",
        scope.recheck() == null ? "" : Integer.toString(Arrays.hashCode(scope.recheck().states())));
    return new Subject(subject);
  }
}
