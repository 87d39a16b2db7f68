package clocksaudit.job;

import clocksaudit.job.plan.SolverAudit;
import clocksaudit.job.spec.Destination;
import clocksaudit.job.spec.JobContext;
import clocksaudit.job.spec.SolverSpec;
import clocksaudit.progress.Progress;
import clocksaudit.spark.Cluster;
import clocksaudit.store.Draft;
import clocksaudit.store.HadoopFolder;
import clocksaudit.store.Journal;
import clocksaudit.store.OutputFolder;
import clocksaudit.store.StorageCheck;
import clocksaudit.text.Text;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A job's draft and journals, from opening them to publishing the report. Unless that succeeds,
 * closing keeps any work, and tells the user how to go on with it.
 */
final class SavedWork implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(SavedWork.class);

  private final Audit job;
  private final List<SolverSpec> solvers;
  private final AuditIdentity identity;
  private final OutputFolder output;
  private final Draft draft;
  private final Progress progress;

  /** Whether this run has made the draft, and has not taken an earlier run's. */
  private final boolean isNew;

  private List<SolverAudit> audits = List.of();
  private boolean resumes;
  private boolean mustReset;
  private boolean mayReplaceReport;
  private Ending ending = Ending.UNFINISHED;

  /** What has come of the run, which decides whether its draft stays. */
  private enum Ending {
    UNFINISHED,
    /** It has ended with status 2, which leaves the output as it was. */
    REFUSED,
    /** The report is whole, but not in the output. */
    RESCUED,
    PUBLISHED
  }

  /** Takes the output's draft, or makes one. */
  SavedWork(Audit job, List<SolverSpec> solvers, AuditIdentity identity, OutputFolder output)
      throws IOException, InterruptedException {
    this.job = job;
    this.solvers = solvers;
    this.identity = identity;
    this.output = output;
    progress = job.cluster().progress();
    isNew = !output.hasDraft();
    draft = Draft.open(output);
  }

  Draft draft() {
    return draft;
  }

  /**
   * Carries a decision out. An earlier run's unfinished audit stays until {@link #journals}, so a
   * mistake in Spark's settings does not cost it.
   */
  void prepare(Restart.Decision<?> decision) throws IOException {
    // A report that appears while the audit runs is not one that the user has asked to replace.
    mayReplaceReport =
        job.destination().overwrite() || output.hasReport() || output.isHalfPublished();
    if (decision instanceof Restart.Start<?> start) {
      LOG.info("Starting the audit for {}, since {}.", output.folder(), start.reason());
      mustReset = start.dropsUnfinished();
      if (!mustReset) {
        draft.reset(identity.ofUnfinished());
      }
    } else if (decision instanceof Restart.GoOn) {
      LOG.info("Going on with the unfinished audit for {}.", output.folder());
      resumes = true;
    } else {
      ending = Ending.PUBLISHED;
    }
  }

  /** Records that the run ends with status 2. */
  void refuse() {
    ending = Ending.REFUSED;
  }

  /**
   * Refuses storage that the executors and the driver cannot share, before any work is lost to it.
   */
  void checkStorage(Cluster cluster) throws InterruptedException {
    if (!cluster.settings().isLocal()) {
      StorageCheck check = draft.storageCheck();
      cluster.run(
          "Checking the output",
          IntStream.range(0, cluster.cores()).boxed().toList(),
          core -> check.write(),
          (core, written) -> check.verify(written));
    }
  }

  /** A journal for each solver. This is where another audit's work is removed. */
  List<Journal> journals() throws IOException {
    if (mustReset) {
      draft.reset(identity.ofUnfinished());
      mustReset = false;
    }
    List<Journal> journals = new ArrayList<>();
    for (int i = 0; i < solvers.size(); i++) {
      journals.add(draft.journal(identity.ofUnfinished(), i, job.options().scope().solutions()));
      journals.get(i).create();
    }
    return journals;
  }

  /** A record for each solver, with the results that its journal holds. */
  List<SolverAudit> loadAudits(JobContext context, boolean requiresEdgeStates) throws IOException {
    progress.begin("Reading the saved work", solvers.size());
    List<SolverAudit> loaded = new ArrayList<>();
    for (int i = 0; i < solvers.size(); i++) {
      Journal journal = context.journals().get(i);
      SolverAudit audit =
          new SolverAudit(
              i, job.options(), solvers.get(i), journal, context.order(), context.referee());
      journal.load(
          result -> {
            job.cluster().interruption().check();
            audit.restore(result);
            progress.tick();
          });
      // Otherwise an audit whose budget was too short for its edge states could never be finished.
      if (requiresEdgeStates || resumes) {
        audit.requireEdgeStates();
      }
      loaded.add(audit);
      progress.advance(1);
    }
    audits = loaded;
    if (resumes) {
      LOG.info(
          "Earlier runs have judged {}.",
          Text.count(audits.stream().mapToLong(audit -> audit.tally().states()).sum(), "state"));
    }
    return audits;
  }

  /**
   * Writes the report, and moves it to the output. If it cannot go there, it is made again for
   * another folder, since its commands name the folder that it is in.
   */
  <T> Audit.Result<T> publish(ReportBuilder reports, JobOutput<T> jobOutput)
      throws IOException, InterruptedException {
    ReportBuilder.Content<T> content = reports.content(jobOutput, output.folder());
    try {
      write(content, jobOutput);
      try {
        draft.publish(mayReplaceReport);
      } catch (IOException e) {
        return rescue(reports, jobOutput, e);
      }
      ending = Ending.PUBLISHED;
      LOG.info("The report is in {}.", output.folder());
      return new Audit.Result<>(content.outcome(), output.folder());
    } catch (IOException | RuntimeException e) {
      LOG.error("The report could not be written.", e);
      progress.note("The report could not be written: " + Text.reason(e) + ".");
      return new Audit.Result<>(content.outcome(), null);
    }
  }

  private <T> void write(ReportBuilder.Content<T> content, JobOutput<T> jobOutput)
      throws IOException {
    List<SolverOutcome.Reported> reports = SolverOutcome.reported(content.solvers());
    progress.begin(
        "Writing the report", reports.stream().mapToLong(SolverOutcome.Reported::size).sum());
    HadoopFolder folder = draft.newReport();
    identity.ofFinished().writeTo(folder);
    for (SolverOutcome.Reported reported : reports) {
      HadoopFolder own = jobOutput.folderOf(reported.audit().solver().label(), folder);
      reported.write(own, jobOutput, progress);
    }
    jobOutput.write(content.outcome(), folder);
  }

  private <T> Audit.Result<T> rescue(
      ReportBuilder reports, JobOutput<T> jobOutput, IOException cause)
      throws IOException, InterruptedException {
    HadoopFolder place = draft.placeForRescue();
    ReportBuilder.Content<T> content = reports.content(jobOutput, place);
    write(content, jobOutput);
    draft.rescue(place);
    ending = Ending.RESCUED;
    progress.note(
        Text.printable(
            "The report could not be published at %s: %s. It is whole in %s."
                .formatted(output.folder(), Text.reason(cause), place)));
    return new Audit.Result<>(content.outcome(), place);
  }

  /** An audit that ran out of time without a verdict is offered its whole budget once more. */
  private @Nullable Duration budgetToOffer() throws IOException {
    Duration budget = job.options().scope().budget();
    Duration spent = draft.timeSpent();
    boolean needsMore =
        budget != null
            && spent.compareTo(budget) >= 0
            && audits.stream().anyMatch(audit -> audit.obstacleToVerdict().isPresent());
    return needsMore ? Duration.ofSeconds(spent.toSeconds() + 1).plus(budget) : budget;
  }

  /**
   * Beside a report, even a draft without work stays, since it marks that report as out of date.
   */
  private boolean keepsDraft() throws IOException {
    return switch (ending) {
      case UNFINISHED -> hasProgress() || output.hasReport();
      case REFUSED -> !isNew && (hasProgress() || output.hasReport());
      case RESCUED -> output.hasReport();
      case PUBLISHED -> false;
    };
  }

  private boolean hasProgress() throws IOException {
    return draft.hasWork() || output.hasBegunPublishing();
  }

  /** It offers nothing that would be refused, or that would use work that was to be thrown away. */
  private void offerToResume() throws IOException {
    if (!mustReset && solvers.stream().allMatch(SolverSpec::isIdentified)) {
      Destination resumed = job.destination().resumedIn(output.folder());
      String again = job.commands().withAllOptions(job.options(), budgetToOffer(), resumed).text();
      progress.note(
          "To go on from here, run this%s:\n  %s"
              .formatted(
                  job.cluster().settings().areGiven() ? " with your Spark settings" : "",
                  Text.printable(again)));
    }
  }

  @Override
  public void close() {
    try (draft) {
      if (!keepsDraft()) {
        draft.discard();
      } else if (ending == Ending.UNFINISHED && draft.isHeld()) {
        ProgressReporter.tellFindings(progress, audits);
        offerToResume();
      }
    } catch (IOException | RuntimeException e) {
      progress.note("The draft could not be closed: " + Text.reason(e) + ".");
    }
  }
}
