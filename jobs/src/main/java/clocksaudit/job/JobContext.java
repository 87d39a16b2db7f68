package clocksaudit.job;

import clocksaudit.order.StateOrder;
import clocksaudit.problem.Problem;
import clocksaudit.referee.Distances;
import clocksaudit.referee.Referee;
import clocksaudit.spark.Shared;
import clocksaudit.store.Journal;
import java.io.Serializable;
import java.util.List;

/**
 * All that tasks need of the job, which each executor fetches once.
 *
 * @param journals one for each solver
 * @param shipped the names of the files that the user sent with the job
 * @param sharesHeap whether an executor may run several tasks at once
 */
record JobContext(
    AuditOptions options,
    Shared<Distances> distances,
    StateOrder order,
    List<SolverSpec> solvers,
    List<Journal> journals,
    List<String> shipped,
    boolean sharesHeap)
    implements Serializable {
  Problem problem() {
    return options.problem();
  }

  Referee referee() {
    return new Referee(problem(), distances.get());
  }
}
