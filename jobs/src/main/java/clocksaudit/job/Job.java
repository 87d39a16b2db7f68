package clocksaudit.job;

import clocksaudit.program.RunnerPool;
import clocksaudit.report.Grades;
import clocksaudit.report.Report;
import clocksaudit.spark.Cluster;
import clocksaudit.spark.Interruption;
import clocksaudit.spark.Settings;
import clocksaudit.spark.Shared;
import clocksaudit.store.Draft;
import clocksaudit.store.Folder;
import clocksaudit.text.Packaged;
import clocksaudit.text.Text;
import java.io.IOException;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Opens the draft, starts Spark, runs the audits and publishes. If a step fails, it keeps the
 * journal or the report.
 */
public record Job(Settings settings, Output output, Progress progress, Interruption interruption) {
  public static final String VERSION = Packaged.text(Job.class, "version.txt").strip();

  /**
   * Where the report goes.
   *
   * @param resume whether to go on with an unfinished audit for it
   */
  public record Output(String folder, boolean overwrite, boolean resume) {}

  /**
   * A verdict, and where it is stored.
   *
   * @param folder null if it could not be written anywhere
   */
  public record Result<T>(T outcome, @Nullable Folder folder) {}

  public Result<Report> audit(AuditOptions plan) throws IOException, InterruptedException {
    return run(plan, List.of(plan), new Product.OneReport());
  }

  /** There is a plan for each solver that compiled. */
  public Result<Grades> grade(GradeJob grading, List<AuditOptions> plans)
      throws IOException, InterruptedException {
    return run(grading.common(), plans, grading);
  }

  /** The plans differ from the common one in their solver alone. */
  <T> Result<T> run(AuditOptions common, List<AuditOptions> plans, Product<T> product)
      throws IOException, InterruptedException {
    Instant startedAt = Instant.now();
    HeapCheck.check(common, settings);
    Draft draft = Draft.open(output.folder(), output.overwrite(), settings.hadoop());
    Resumption resumption = new Resumption(draft, common, plans, output, progress);
    try {
      if (output.resume() && draft.hasPublished(resumption.fingerprint())) {
        T outcome = product.read(draft.target());
        draft.discard();
        return new Result<>(outcome, draft.target());
      }
      resumption.checkEarlierWork();
      progress.begin("Starting Spark", 1);
      try (Cluster cluster = new Cluster(settings, interruption, progress::note)) {
        Session.checkStorage(cluster, draft.storageCheck());
        Session session = Session.open(cluster, common, draft, progress, startedAt);
        return finish(
            session, session.audits(common, plans, resumption.journals()), product, resumption);
      }
    } finally {
      plans.stream().map(AuditOptions::program).filter(Objects::nonNull).forEach(RunnerPool::close);
      close(draft, resumption);
    }
  }

  private <T> Result<T> finish(
      Session session, List<Audit> audits, Product<T> product, Resumption resumption)
      throws IOException, InterruptedException {
    T outcome;
    try {
      Map<SolverAudit, Shared<SliceTask>> tasks = new LinkedHashMap<>();
      audits.forEach(audit -> tasks.put(audit.solver(), audit.task()));
      if (product.requiresEdgeStates()) {
        tasks.keySet().forEach(SolverAudit::requireEdgeStates);
      }
      new Scheduler(session, tasks, resumption.common().scope().budget()).run();
      outcome = product.conclude(session, audits);
    } catch (IOException | InterruptedException | RuntimeException | Error e) {
      progress.about(null);
      resumption.tellHowToGoOn(audits);
      throw e;
    }
    progress.begin("Writing the report", 1);
    try {
      product.write(outcome, audits, session.draft().newReport());
      Folder folder = publish(session.draft(), resumption.fingerprint());
      session.draft().discard();
      return new Result<>(outcome, folder);
    } catch (IOException | RuntimeException e) {
      progress.note("The report could not be written: " + Text.reason(e) + ".");
      resumption.tellHowToGoOn(audits);
      return new Result<>(outcome, null);
    }
  }

  private Folder publish(Draft draft, String fingerprint) throws IOException {
    try {
      draft.publish(fingerprint);
      return draft.target();
    } catch (IOException e) {
      Folder beside = draft.rescue();
      progress.note(
          Text.printable(
              "The report could not be published at %s: %s. It is whole in %s."
                  .formatted(draft.target(), Text.reason(e), beside)));
      return beside;
    }
  }

  private void close(Draft draft, Resumption resumption) {
    try (draft) {
      if (!resumption.hasWork() && !draft.hasBegunPublishing()) {
        draft.discard();
      }
    } catch (IOException | RuntimeException e) {
      progress.note("The draft could not be removed: " + Text.reason(e) + ".");
    }
  }
}
