package clocksaudit.job;

import clocksaudit.judge.SolverSpec;
import clocksaudit.order.StateOrder;
import clocksaudit.referee.Distances;
import clocksaudit.spark.Cluster;
import clocksaudit.spark.Interruption;
import clocksaudit.spark.Settings;
import clocksaudit.spark.Shared;
import clocksaudit.store.Folder;
import clocksaudit.text.Packaged;
import clocksaudit.text.Text;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The whole Spark job, for one solver or for a class. */
public record Audit(
    AuditOptions options,
    Commands commands,
    Settings settings,
    Destination destination,
    Progress progress,
    Interruption interruption) {
  public static final String VERSION = Packaged.text(Audit.class, "version.txt").strip();

  /**
   * A verdict, and where it is stored.
   *
   * @param folder null if it could not be written anywhere
   */
  public record Result<T>(T outcome, @Nullable Folder folder) {}

  public <T> Result<T> run(List<SolverSpec> solvers, JobOutput<T> output)
      throws IOException, InterruptedException {
    Instant startedAt = Instant.now();
    HeapCheck.check(options, settings);
    try (SavedWork work = SavedWork.open(this, solvers)) {
      if (work.isPublished()) {
        return work.readPublished(output);
      }
      progress.begin("Starting Spark", 1);
      try (Cluster cluster = new Cluster(settings, name(solvers), interruption, progress::note)) {
        work.checkStorage(cluster);

        // Find every state's distance, and have the executors prove them right.
        Shared<Distances> distances = Certification.run(options, cluster, progress);

        // Put the states in order, and cut the part that no earlier run has judged into slices.
        StateOrder order = options.order(distances.get(), solvers);
        List<ScheduledSolver> scheduled = work.schedule(cluster, distances, order, output);

        // On the executors, solve each slice and check every answer against the distances.
        new Scheduler(cluster, work.draft(), progress, scheduled, options.scope().budget()).run();

        // Sum the slices, check that they cover the states, and explain any failures.
        ReportBuilder builder = new ReportBuilder(cluster, progress, commands, startedAt);
        List<SolverOutcome> outcomes = new ArrayList<>();
        for (ScheduledSolver solver : scheduled) {
          progress.about(solvers.size() > 1 ? solver.label() : null);
          outcomes.add(builder.conclude(solver, output, work.target()));
        }
        progress.about(null);
        T outcome = output.collect(outcomes, cluster, progress);

        // Write the Parquet tables and the pages, and publish them.
        return new Result<>(outcome, work.publish(outcome, outcomes, output));
      }
    }
  }

  private String name(List<SolverSpec> solvers) {
    String who =
        solvers.size() == 1
            ? Text.brief(solvers.get(0).label(), 60)
            : Text.count(solvers.size(), "solver");
    return "clocks-audit: %s on %s".formatted(who, Text.brief(options.problem().name(), 60));
  }
}
