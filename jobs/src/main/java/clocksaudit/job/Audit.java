package clocksaudit.job;

import clocksaudit.job.plan.SolverAudit;
import clocksaudit.job.spec.AuditOptions;
import clocksaudit.job.spec.Commands;
import clocksaudit.job.spec.Destination;
import clocksaudit.job.spec.JobContext;
import clocksaudit.job.spec.SolverSpec;
import clocksaudit.order.StateOrder;
import clocksaudit.referee.Distances;
import clocksaudit.spark.Cluster;
import clocksaudit.spark.Settings;
import clocksaudit.spark.Shared;
import clocksaudit.store.HadoopFolder;
import clocksaudit.store.OutputFolder;
import clocksaudit.text.BadInputException;
import clocksaudit.text.Packaged;
import clocksaudit.text.Text;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The whole Spark job, for one solver or for several.
 *
 * @param build the hash of the tool's own code
 */
public record Audit(
    AuditOptions options,
    Commands commands,
    Destination destination,
    String build,
    Cluster cluster) {
  private static final Logger LOG = LoggerFactory.getLogger(Audit.class);

  public static final String VERSION = Packaged.text(Audit.class, "version.txt").strip();

  /**
   * A verdict, and where it is stored.
   *
   * @param folder null if it could not be written anywhere
   */
  public record Result<T>(T outcome, @Nullable HadoopFolder folder) {}

  /** Audits the solvers, unless the run resumes and its output holds the same audit, finished. */
  public <T> Result<T> run(List<SolverSpec> solvers, JobOutput<T> jobOutput)
      throws IOException, InterruptedException {
    try {
      return resumeOrStart(solvers, jobOutput, Instant.now());
    } catch (IOException | RuntimeException e) {
      LOG.error("The audit has ended without a verdict: {}.", Text.reason(e));
      LOG.debug("This is where it ended.", e);
      throw e;
    } finally {
      solvers.forEach(SolverSpec::release);
    }
  }

  private <T> Result<T> resumeOrStart(
      List<SolverSpec> solvers, JobOutput<T> jobOutput, Instant startedAt)
      throws IOException, InterruptedException {
    AuditIdentity identity = AuditIdentity.of(this, solvers, jobOutput);
    Restart<T> restart;
    SavedWork work;
    try {
      OutputFolder output =
          new OutputFolder(HadoopFolder.named(destination.folder(), cluster.settings().hadoop()));
      restart = new Restart<>(output, destination, identity, solvers, jobOutput);
      // A run that is refused, or whose verdict is stored, makes no draft, and so changes no file.
      if (!output.hasDraft()
          && restart.decideWithoutDraft() instanceof Restart.UseStored<T> stored) {
        return resultOf(stored, output);
      }
      work = new SavedWork(this, solvers, identity, output);
    } catch (IOException | IllegalArgumentException e) {
      throw new BadInputException(
          "Cannot write a report to %s: %s. Choose another --output."
              .formatted(Text.quote(destination.folder()), Text.reason(e)),
          e);
    }
    try (work) {
      try {
        Restart.Decision<T> decision = restart.decide(work.draft());
        work.prepare(decision);
        return decision instanceof Restart.UseStored<T> stored
            ? resultOf(stored, restart.output())
            : audit(solvers, jobOutput, work, startedAt);
      } catch (BadInputException e) {
        work.refuse();
        throw e;
      }
    }
  }

  private <T> Result<T> audit(
      List<SolverSpec> solvers, JobOutput<T> jobOutput, SavedWork work, Instant startedAt)
      throws IOException, InterruptedException {
    Settings settings = cluster.settings();
    HeapCheck.check(options, settings);
    ContainerCheck.check(solvers, settings);
    String name =
        "%s on %s".formatted(SolverSpec.nameOf(solvers), Text.brief(options.problem().name(), 60));
    LOG.info(
        "Release {} audits {}. Options: {}",
        VERSION,
        name,
        Text.printable(commands.options(options)));
    cluster.connect(name);
    work.checkStorage(cluster);

    // Find every state's distance, and have the executors prove them right.
    Shared<Distances> distances = Certification.run(options, cluster);

    // Put the states in order, and send the executors all that their tasks will need.
    StateOrder order = options.order(distances.get(), solvers);
    JobContext local =
        new JobContext(
            options,
            commands,
            distances,
            order,
            solvers,
            work.journals(),
            settings.shippedNames(),
            cluster.isHeapShared());
    local.sendFiles(cluster);
    Shared<JobContext> context = cluster.share(local, JobContext.class);

    // In rounds of slices, solve the states that no earlier run has judged, and check every
    // answer against the distances.
    List<SolverAudit> audits = work.loadAudits(local, jobOutput.requiresEdgeStates());
    new Judging(cluster, context, audits, work.draft()).run();

    // Explain any failures, check that the slices cover the states, and publish the Parquet tables
    // and the pages.
    return work.publish(
        new ReportBuilder(this, context, audits, startedAt, jobOutput.maySuggestProblems()),
        jobOutput);
  }

  private <T> Result<T> resultOf(Restart.UseStored<T> stored, OutputFolder output) {
    cluster.progress().note("This audit has finished already, so its stored summary follows.");
    return new Result<>(stored.outcome(), output.folder());
  }
}
