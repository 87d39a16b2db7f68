package clocksaudit.job;

import clocksaudit.order.Range;
import clocksaudit.problem.Problem;
import clocksaudit.referee.Distances;
import clocksaudit.spark.Cluster;
import clocksaudit.spark.Shared;
import java.util.List;

/** Finds the distances on the driver, and has the executors check their certificate. */
final class Certification {
  private static final int PARTS_PER_TASK = 16_384;

  private Certification() {}

  static Shared<Distances> run(AuditOptions options, Cluster cluster, Progress progress)
      throws InterruptedException {
    Problem problem = options.problem();
    progress.begin("Searching for distances", problem.puzzle().states());
    Distances found =
        options
            .referee()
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
    options.space().checkCountOf(found);
    return distances;
  }
}
