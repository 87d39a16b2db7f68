package clocksaudit.job.spec;

import clocksaudit.order.StateOrder;
import clocksaudit.problem.Problem;
import clocksaudit.referee.Distances;
import clocksaudit.referee.Referee;
import clocksaudit.spark.Cluster;
import clocksaudit.spark.Shared;
import clocksaudit.store.Journal;
import java.io.IOException;
import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * All that tasks need of the job, which each executor fetches once.
 *
 * @param journals one for each solver
 * @param shipped the names of the files that the user sent with the job
 * @param sharesHeap whether something besides one task may fill an executor's heap
 */
public record JobContext(
    AuditOptions options,
    Commands commands,
    Shared<Distances> distances,
    StateOrder order,
    List<SolverSpec> solvers,
    List<Journal> journals,
    List<String> shipped,
    boolean sharesHeap)
    implements Serializable {
  /** On an executor: its copy of each of the driver's files that it has needed so far. */
  private static final Map<Path, Path> FETCHED = new HashMap<>();

  public Problem problem() {
    return options.problem();
  }

  public Referee referee() {
    return new Referee(problem(), distances.get());
  }

  /**
   * Puts the solvers' files where executors on other machines can fetch them. Spark's addFile would
   * not do: every executor would fetch every file, and a file could not be taken back.
   */
  public void sendFiles(Cluster cluster) throws IOException {
    if (cluster.settings().isLocal()) {
      return;
    }
    cluster.progress().begin("Sending the solvers' files", solvers.size());
    for (int i = 0; i < solvers.size(); i++) {
      journals.get(i).putFiles(solvers.get(i).files());
      cluster.interruption().check();
      cluster.progress().advance(1);
    }
  }

  /** In a task: where this machine has one of a solver's {@link SolverSpec#files}. */
  public Path localFile(int solver, Path onTheDriver) throws IOException {
    if (Cluster.isDriver()) {
      return onTheDriver;
    }
    synchronized (FETCHED) {
      if (!FETCHED.containsKey(onTheDriver) || !Files.exists(FETCHED.get(onTheDriver))) {
        FETCHED.put(onTheDriver, journals.get(solver).fetchFile(onTheDriver));
      }
      return FETCHED.get(onTheDriver);
    }
  }
}
