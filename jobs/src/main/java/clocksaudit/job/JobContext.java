package clocksaudit.job;

import clocksaudit.judge.SolverSpec;
import clocksaudit.order.StateOrder;
import clocksaudit.problem.Problem;
import clocksaudit.program.Command;
import clocksaudit.program.Program;
import clocksaudit.program.Source;
import clocksaudit.referee.Distances;
import clocksaudit.referee.Referee;
import clocksaudit.spark.Cluster;
import clocksaudit.spark.Shared;
import clocksaudit.store.Journal;
import java.io.File;
import java.io.Serializable;
import java.util.List;

/**
 * All that tasks need of the job, which each executor fetches once.
 *
 * @param journals one for each solver
 * @param shipped the names of the files that the user sent with the job
 */
record JobContext(
    AuditOptions options,
    Shared<Distances> distances,
    StateOrder order,
    List<SolverSpec> solvers,
    List<Journal> journals,
    List<String> shipped)
    implements Serializable {
  Problem problem() {
    return options.problem();
  }

  Referee referee() {
    return new Referee(problem(), distances.get());
  }

  /** On the driver: sends the executors the files that the solvers need. */
  void shipSolvers(Cluster cluster) {
    solvers.forEach(solver -> solver.filesToShip().forEach(cluster::ship));
  }

  /** A solver that is a program, with its files where this machine has them. */
  SolverSpec.External program(int solver) {
    SolverSpec.External external = (SolverSpec.External) solvers.get(solver);
    Program program = external.program();
    if (program instanceof Command command) {
      program = command.withShipped(shipped.stream().map(Cluster::shippedFile).toList());
    } else if (program instanceof Source source && !source.isAtHome()) {
      program = source.withArchive(Cluster.shippedFile(new File(source.archive()).getName()));
    }
    return new SolverSpec.External(program, external.timeLimit(), external.warm());
  }
}
