package clocksaudit.job.spec;

import clocksaudit.order.Batches;
import clocksaudit.order.StateOrder;
import clocksaudit.order.StateSpace;
import clocksaudit.problem.Problem;
import clocksaudit.referee.Distances;
import clocksaudit.referee.method.DistanceMethod;
import java.io.Serializable;
import java.util.List;

/** What to audit and how, whatever the solver. */
public record AuditOptions(StateSpace space, DistanceMethod distanceMethod, AuditScope scope)
    implements Serializable {
  public Problem problem() {
    return space.problem();
  }

  public StateOrder order(Distances distances, List<SolverSpec> solvers) {
    if (scope.recheck() != null) {
      return StateOrder.listed(space, distances, scope.recheck().states(), scope.sample());
    }
    return solvers.stream().allMatch(this::suitsPlainOrder)
        ? StateOrder.plain(space, distances)
        : StateOrder.sampleOrder(space, distances, scope.sample(), scope.quick(), scope.seed());
  }

  /**
   * A solver in this process that will see every state gains nothing from the order of a sample.
   */
  public boolean suitsPlainOrder(SolverSpec solver) {
    return solver.runsInProcess()
        && scope.budget() == null
        && scope.recheck() == null
        && scope.sample() >= space.total();
  }

  public Batches batches(StateOrder order, SolverSpec solver) {
    int most = solver.statesPerRun(problem());
    return new Batches(
        order.edges().length, order.size(), scope.recheck() == null ? Batches.FIRST : most, most);
  }
}
