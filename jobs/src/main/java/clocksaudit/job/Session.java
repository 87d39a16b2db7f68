package clocksaudit.job;

import clocksaudit.order.Range;
import clocksaudit.order.StateOrder;
import clocksaudit.problem.Problem;
import clocksaudit.program.Source;
import clocksaudit.referee.Distances;
import clocksaudit.referee.Referee;
import clocksaudit.referee.algebra.Numbering;
import clocksaudit.spark.Cluster;
import clocksaudit.spark.Shared;
import clocksaudit.store.Draft;
import clocksaudit.store.Journal;
import clocksaudit.store.StorageCheck;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/** What the audits of one job share: Spark, the certified distances and the draft of the output. */
record Session(
    Cluster cluster,
    Shared<Distances> distances,
    Draft draft,
    Progress progress,
    Instant startedAt) {
  private static final int PARTS_PER_TASK = 16_384;

  /** Finds the distances, and has the executors certify them. */
  static Session open(
      Cluster cluster, AuditOptions plan, Draft draft, Progress progress, Instant startedAt)
      throws InterruptedException {
    Problem problem = plan.problem();
    progress.begin("Searching for distances", problem.puzzle().states());
    Distances found =
        plan.referee()
            .find(
                problem,
                reached -> {
                  cluster.interruption().check();
                  progress.reach(reached);
                });
    Shared<Distances> distances = cluster.share(found);
    int parts = found.parts();
    progress.begin("Certifying distances", parts);
    List<Long> checked =
        cluster.run(
            "Certifying distances",
            new Range(0, parts)
                .cut(Math.min(parts, Math.max(cluster.cores(), parts / PARTS_PER_TASK))),
            range -> {
              distances.get().certify(problem, (int) range.from(), (int) range.to());
              return range.size();
            });
    if (checked.stream().mapToLong(Long::longValue).sum() != parts) {
      throw Distances.refuted("The distances were not checked exactly once each");
    }
    // The order of the states rests on the numbering, and the ties on the count.
    if (found.solvableStates() != new Numbering(problem).solvable()) {
      throw Distances.refuted("Two counts of the solvable states differ");
    }
    return new Session(cluster, distances, draft, progress, startedAt);
  }

  /**
   * Refuses storage that the executors and the driver cannot share, before any work is lost to it.
   */
  static void checkStorage(Cluster cluster, StorageCheck check) throws InterruptedException {
    if (!cluster.settings().isLocal()) {
      cluster
          .run(
              "Checking the output",
              new Range(0, cluster.cores()).cut(cluster.cores()),
              part -> check.write())
          .forEach(check::verify);
    }
  }

  /** Sends each solver to the executors, and takes up its journal. */
  List<Audit> audits(AuditOptions common, List<AuditOptions> plans, List<Journal> journals)
      throws IOException {
    // The solvers are all programs or all built in, so they have one order.
    StateOrder order = (plans.isEmpty() ? common : plans.get(0)).order(distances.get());
    Shared<StateOrder> sharedOrder = cluster.share(order, StateOrder.class);
    Referee referee = new Referee(common.problem(), distances.get());
    List<Audit> audits = new ArrayList<>();
    for (int i = 0; i < plans.size(); i++) {
      AuditOptions plan = plans.get(i);
      if (plan.program() instanceof Source source) {
        cluster.ship(source.archive());
      }
      SliceTask task =
          new SliceTask(
              plan, distances, sharedOrder, journals.get(i), cluster.settings().shippedNames());
      audits.add(
          new Audit(
              this,
              new SolverAudit(plan, order, referee, journals.get(i), cluster.cores()),
              cluster.share(task, SliceTask.class)));
    }
    return audits;
  }
}
