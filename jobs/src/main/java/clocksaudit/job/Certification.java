package clocksaudit.job;

import clocksaudit.job.spec.AuditOptions;
import clocksaudit.order.Range;
import clocksaudit.problem.Problem;
import clocksaudit.progress.Progress;
import clocksaudit.referee.Distances;
import clocksaudit.spark.Cluster;
import clocksaudit.spark.Shared;
import java.io.IOException;
import java.util.concurrent.atomic.AtomicLong;

/** Finds the distances on the driver, and has the executors check their certificate. */
final class Certification {
  private static final int PARTS_PER_TASK = 16_384;

  private Certification() {}

  static Shared<Distances> run(AuditOptions options, Cluster cluster)
      throws IOException, InterruptedException {
    Progress progress = cluster.progress();
    Problem problem = options.problem();
    progress.begin("Searching for distances", problem.puzzle().states());
    Distances found =
        options
            .distanceMethod()
            .find(
                problem,
                reached -> {
                  cluster.interruption().check();
                  progress.reach(reached);
                });
    Shared<Distances> distances = cluster.share(found, Distances.class);
    Shared<Problem> shared = cluster.share(problem, Problem.class);
    int parts = found.parts();
    int tasks = Math.min(parts, Math.max(cluster.cores(), parts / PARTS_PER_TASK));
    AtomicLong checked = new AtomicLong();
    cluster.run(
        "Certifying distances",
        new Range(0, parts).cut(tasks),
        range -> {
          distances.get().certify(shared.get(), (int) range.from(), (int) range.to());
          return range.size();
        },
        (range, size) -> checked.addAndGet(size));
    if (checked.get() != parts) {
      throw Distances.refuted("The distances were not checked exactly once each");
    }
    options.space().checkCountOf(found);
    return distances;
  }
}
