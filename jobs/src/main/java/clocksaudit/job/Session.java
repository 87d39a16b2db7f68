package clocksaudit.job;

import clocksaudit.audit.Slice;
import clocksaudit.problem.Problem;
import clocksaudit.referee.Distances;
import clocksaudit.referee.Numbering;
import clocksaudit.spark.Cluster;
import clocksaudit.spark.Shared;
import clocksaudit.store.Draft;
import clocksaudit.store.Journal;
import java.io.IOException;
import java.time.Instant;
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
  static Session open(Cluster cluster, Plan plan, Draft draft, Progress progress, Instant startedAt)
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
            Slice.cut(0, parts, Math.min(parts, Math.max(cluster.cores(), parts / PARTS_PER_TASK))),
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
  static void checkStorage(Cluster cluster, Journal journal)
      throws IOException, InterruptedException {
    if (!cluster.settings().isLocal()) {
      journal.prepareForProbes();
      cluster
          .run(
              "Checking the output",
              Slice.cut(0, cluster.cores(), cluster.cores()),
              slice -> journal.probe())
          .forEach(journal::checkProbe);
    }
  }
}
