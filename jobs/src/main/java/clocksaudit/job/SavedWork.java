package clocksaudit.job;

import static java.nio.charset.StandardCharsets.UTF_8;

import clocksaudit.judge.SolverSpec;
import clocksaudit.order.Range;
import clocksaudit.order.StateOrder;
import clocksaudit.program.RunnerPool;
import clocksaudit.referee.Distances;
import clocksaudit.referee.Referee;
import clocksaudit.solver.user.SolverPool;
import clocksaudit.spark.Cluster;
import clocksaudit.spark.Shared;
import clocksaudit.store.Draft;
import clocksaudit.store.Folder;
import clocksaudit.store.Journal;
import clocksaudit.store.StorageCheck;
import clocksaudit.store.Subject;
import clocksaudit.text.BadInputException;
import clocksaudit.text.Text;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A job's draft and journals, from opening them to publishing the report. Unless that succeeds,
 * closing keeps any work, and tells the user how to go on with it.
 */
final class SavedWork implements AutoCloseable {
  private final Audit job;
  private final List<SolverSpec> solvers;
  private final Draft draft;
  private final Progress progress;
  private final List<SolverAudit> audits = new ArrayList<>();
  private boolean published;

  private SavedWork(Audit job, List<SolverSpec> solvers, Draft draft) {
    this.job = job;
    this.solvers = solvers;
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
      if (!work.isPublished()) {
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
  boolean isPublished() throws IOException {
    return job.destination().resume() && draft.hasPublished(fingerprint());
  }

  <T> Audit.Result<T> readPublished(JobOutput<T> output) throws IOException {
    T outcome = output.read(target());
    published = true;
    return new Audit.Result<>(outcome, target());
  }

  /** Tells this job from any with other solvers or options. */
  private String fingerprint() {
    String subjects = subjects().stream().map(Subject::id).toList().toString();
    return UUID.nameUUIDFromBytes(subjects.getBytes(UTF_8)).toString();
  }

  private List<Subject> subjects() {
    return solvers.stream().map(job.options()::subject).toList();
  }

  private void checkEarlierWork() throws IOException {
    draft.checkOutput();
    if (!draft.hasWork() || (job.destination().overwrite() && !job.destination().resume())) {
      return;
    }
    if (!job.destination().resume()) {
      throw new BadInputException(
          "There is an unfinished audit for %s. Go on with it by --resume, or start again with --overwrite."
              .formatted(target()));
    }
    Set<String> changed = new TreeSet<>();
    List<Subject> before = draft.subjects();
    List<Subject> now = subjects();
    if (before.size() != now.size()) {
      changed.add(before.isEmpty() ? "the release of clocks-audit" : "the list of solvers");
    }
    for (int i = 0; i < now.size() && changed.isEmpty(); i++) {
      changed.addAll(now.get(i).differences(before.get(i)));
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
      cluster
          .run(
              "Checking the output",
              new Range(0, cluster.cores()).cut(cluster.cores()),
              part -> check.write())
          .forEach(check::verify);
    }
  }

  /**
   * Takes up each solver's journal, and sends the solver to the executors. Unless the run resumes,
   * this is where earlier work is removed.
   */
  List<ScheduledSolver> schedule(
      Cluster cluster, Shared<Distances> distances, StateOrder order, JobOutput<?> output)
      throws IOException {
    if (!job.destination().resume() || !draft.hasWork()) {
      draft.begin(subjects());
    }
    AuditOptions options = job.options();
    Shared<SliceTask.Common> common =
        cluster.share(
            new SliceTask.Common(options, distances, order, cluster.settings().shippedNames()),
            SliceTask.Common.class);
    Referee referee = new Referee(options.problem(), distances.get());
    List<ScheduledSolver> scheduled = new ArrayList<>();
    for (SolverSpec solver : solvers) {
      Journal journal = draft.journal(options.subject(solver), options.scope().solutions());
      solver.filesToShip().forEach(cluster::ship);
      SolverAudit audit =
          new SolverAudit(options, solver, order, referee, journal, cluster.cores());
      if (output.isClass()) {
        audit.requireEdgeStates();
      }
      audits.add(audit);
      scheduled.add(new ScheduledSolver(audit, new SliceTask(common, solver, journal)));
    }
    return scheduled;
  }

  /** Returns where the report is, or null if it could not be written anywhere. */
  <T> @Nullable Folder publish(T outcome, List<SolverOutcome> outcomes, JobOutput<T> output) {
    progress.begin("Writing the report", 1);
    try {
      Folder folder = draft.newReport();
      for (SolverOutcome.Reported reported : SolverOutcome.reported(outcomes)) {
        Folder own = output.folderOf(reported.solver().label(), folder);
        reported.write(own, output.isClass());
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

  @Override
  public void close() {
    progress.about(null);
    solvers.forEach(
        solver -> {
          if (solver instanceof SolverSpec.External external) {
            RunnerPool.close(external.program());
          } else if (solver instanceof SolverSpec.JavaClass javaClass) {
            SolverPool.close(javaClass.id());
          }
        });
    try (draft) {
      if (published || !(draft.hasWork() || draft.hasBegunPublishing())) {
        draft.discard();
      } else if (!audits.isEmpty() && draft.isHeld()) {
        ProgressReporter.tellFindings(progress, audits);
        String again =
            job.commands().resume(job.options(), job.options().scope().budget(), target());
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
