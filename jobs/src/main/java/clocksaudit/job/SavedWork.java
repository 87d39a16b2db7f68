package clocksaudit.job;

import static java.nio.charset.StandardCharsets.UTF_8;

import clocksaudit.progress.Progress;
import clocksaudit.spark.Cluster;
import clocksaudit.store.Draft;
import clocksaudit.store.Folder;
import clocksaudit.store.Journal;
import clocksaudit.store.ResumeKey;
import clocksaudit.store.StorageCheck;
import clocksaudit.text.BadInputException;
import clocksaudit.text.Text;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A job's draft and journals, from opening them to publishing the report. Unless that succeeds,
 * closing keeps any work, and tells the user how to go on with it.
 */
final class SavedWork implements AutoCloseable {
  private final Audit job;
  private final List<SolverSpec> solvers;
  private final List<ResumeKey> resumeKeys;
  private final Draft draft;
  private final Progress progress;
  private List<SolverAudit> audits = List.of();
  private boolean resumes;
  private boolean published;

  private SavedWork(Audit job, List<SolverSpec> solvers, Draft draft) {
    this.job = job;
    this.solvers = solvers;
    this.resumeKeys = solvers.stream().map(job.options()::resumeKey).toList();
    this.draft = draft;
    this.progress = job.progress();
  }

  /**
   * Refuses unfinished work unless the user resumes or overwrites it, and refuses to resume it with
   * other options. It removes nothing.
   */
  static SavedWork open(Audit job, List<SolverSpec> solvers)
      throws IOException, InterruptedException {
    Destination destination = job.destination();
    SavedWork work =
        new SavedWork(
            job,
            solvers,
            Draft.open(destination.folder(), destination.overwrite(), job.settings().hadoop()));
    try {
      if (!work.earlierRunPublished()) {
        work.checkEarlierWork();
      }
      return work;
    } catch (IOException | RuntimeException e) {
      work.close();
      throw e;
    }
  }

  Draft draft() {
    return draft;
  }

  Folder target() {
    return draft.target();
  }

  /** Whether the run that this one resumes was killed just after it had published its report. */
  boolean earlierRunPublished() throws IOException {
    return job.destination().resume() && draft.hasPublished(fingerprint());
  }

  <T> Audit.Result<T> readPublished(JobOutput<T> output) throws IOException {
    T outcome = output.read(target());
    published = true;
    return new Audit.Result<>(outcome, target());
  }

  /** Tells this job from any with other solvers or options. */
  private String fingerprint() {
    String ids = resumeKeys.stream().map(ResumeKey::id).toList().toString();
    return UUID.nameUUIDFromBytes(ids.getBytes(UTF_8)).toString();
  }

  private void checkEarlierWork() throws IOException {
    draft.checkOutput();
    if (!draft.hasWork() || (job.destination().overwrite() && !job.destination().resume())) {
      return;
    }
    if (!job.destination().resume()) {
      throw new BadInputException(
          "There is an unfinished audit for %s. Add --resume to continue it, or start again with --overwrite."
              .formatted(target()));
    }
    Set<String> changed = new TreeSet<>();
    List<ResumeKey> before = draft.resumeKeys();

    if (before.size() != resumeKeys.size()) {
      changed.add(before.isEmpty() ? "the release of clocks-audit" : "the list of solvers");
    }
    for (int i = 0; i < resumeKeys.size() && changed.isEmpty(); i++) {
      changed.addAll(resumeKeys.get(i).differences(before.get(i)));
    }
    if (!changed.isEmpty()) {
      throw new BadInputException(
          "The unfinished audit for %s cannot be resumed, because %s changed. Undo that, or start again with --overwrite in place of --resume."
              .formatted(target(), Text.list(List.copyOf(changed), "and")));
    }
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

  /** A journal for each solver. Unless the run resumes, this is where earlier work is removed. */
  List<Journal> resumeOrResetJournals() throws IOException {
    resumes = job.destination().resume() && draft.hasWork();
    if (!resumes) {
      draft.begin(resumeKeys);
    }
    return resumeKeys.stream()
        .map(resumeKey -> draft.journal(resumeKey, job.options().scope().solutions()))
        .toList();
  }

  /** A record for each solver, with the results that its journal holds. */
  List<SolverAudit> loadAudits(JobContext context, boolean isGrading) throws IOException {
    progress.begin("Reading the saved work", solvers.size());
    List<SolverAudit> loaded = new ArrayList<>();
    for (int i = 0; i < solvers.size(); i++) {
      Journal journal = context.journals().get(i);
      SolverAudit audit =
          new SolverAudit(
              i, job.options(), solvers.get(i), journal, context.order(), context.referee());
      journal.load(
          result -> {
            job.interruption().check();
            audit.restore(result);
            progress.tick();
          });
      // Otherwise an audit whose budget was too short for its edge states could never be finished.
      if (isGrading || resumes) {
        audit.requireEdgeStates();
      }
      loaded.add(audit);
      progress.advance(1);
    }
    audits = loaded;
    return audits;
  }

  /** Returns where the report is, or null if it could not be written anywhere. */
  <T> @Nullable Folder publish(T outcome, List<SolverOutcome> outcomes, JobOutput<T> output) {
    List<SolverOutcome.Reported> reports = SolverOutcome.reported(outcomes);
    progress.begin(
        "Writing the report", reports.stream().mapToLong(SolverOutcome.Reported::size).sum());
    try {
      Folder folder = draft.newReport();
      for (SolverOutcome.Reported reported : reports) {
        Folder own = output.folderOf(reported.audit().solver().label(), folder);
        reported.write(own, output.isGrading(), progress);
      }
      output.write(outcome, folder);
      Folder place = publishOrRescue();
      published = true;
      return place;
    } catch (IOException | RuntimeException e) {
      progress.note("The report could not be written: " + Text.reason(e) + ".");
      return null;
    }
  }

  private Folder publishOrRescue() throws IOException {
    try {
      draft.publish(fingerprint());
      return target();
    } catch (IOException e) {
      Folder beside = draft.rescue();
      progress.note(
          Text.printable(
              "The report could not be published at %s: %s. It is whole in %s."
                  .formatted(target(), Text.reason(e), beside)));
      return beside;
    }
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

  @Override
  public void close() {

    try (draft) {
      if (published || !(draft.hasWork() || draft.hasBegunPublishing())) {
        draft.discard();
      } else if (!audits.isEmpty() && draft.isHeld()) {
        ProgressReporter.tellFindings(progress, audits);
        String again = job.commands().resume(job.options(), budgetToOffer(), target());
        progress.note(
            "To go on from here, run this%s:\n  %s"
                .formatted(
                    job.settings().areGiven() ? " with your Spark settings" : "",
                    Text.printable(again)));
      }
    } catch (IOException | RuntimeException e) {
      progress.note("The draft could not be closed: " + Text.reason(e) + ".");
    }
  }
}
