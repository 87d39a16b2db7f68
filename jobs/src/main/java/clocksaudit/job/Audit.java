package clocksaudit.job;

import clocksaudit.order.StateOrder;
import clocksaudit.progress.Progress;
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
      if (work.earlierRunPublished()) {
        return work.readPublished(output);
      }
      progress.begin("Starting Spark", 1);
      String name =
          "clocks-audit: %s on %s"
              .formatted(nameOf(solvers), Text.brief(options.problem().name(), 60));
      try (Cluster cluster = new Cluster(settings, name, interruption, progress)) {
        work.checkStorage(cluster);

        // Find every state's distance, and have the executors prove them right.
        Shared<Distances> distances = Certification.run(options, cluster);

        // Put the states in order, and send the executors all that their tasks will need.
        StateOrder order = options.order(distances.get(), solvers);
        JobContext local =
            new JobContext(
                options,
                distances,
                order,
                solvers,
                work.resumeOrResetJournals(),
                settings.shippedNames(),
                cluster.executorsRunSeveralTasks());
        SolverFiles.send(local, cluster);
        Shared<JobContext> context = cluster.share(local, JobContext.class);

        // In rounds of slices, solve the states that no earlier run has judged, and check every
        // answer against the distances.
        List<SolverAudit> audits = work.loadAudits(local, output.isGrading());
        new Judging(cluster, context, audits, work.draft()).run();

        // Check that the slices cover the states, and explain any failures.
        List<SolverOutcome> outcomes =
            new ReportBuilder(cluster, context, commands, startedAt)
                .conclude(audits, output, work.target());
        T outcome = output.collect(outcomes, cluster, context);

        // Write the Parquet tables and the pages, and publish them.
        return new Result<>(outcome, work.publish(outcome, outcomes, output));
      }
    } finally {
      solvers.forEach(SolverSpec::release);
    }
  }

  /** What the Spark UI calls these solvers. */
  static String nameOf(List<SolverSpec> solvers) {
    return solvers.size() == 1
        ? Text.brief(solvers.get(0).label(), 60)
        : Text.count(solvers.size(), "solver");
  }
}
