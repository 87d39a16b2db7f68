package clocksaudit.job;

import clocksaudit.message.Packaged;
import clocksaudit.message.Text;
import clocksaudit.report.Grades;
import clocksaudit.report.Report;
import clocksaudit.runner.Runners;
import clocksaudit.spark.Cluster;
import clocksaudit.spark.Interruption;
import clocksaudit.spark.Settings;
import clocksaudit.store.Draft;
import clocksaudit.store.Folder;
import clocksaudit.store.Journal;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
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

  public Result<Report> audit(Plan plan) throws IOException, InterruptedException {
    return run(plan, List.of(plan), new Product.OneReport());
  }

  /** There is a plan for each solver that compiled. */
  public Result<Grades> grade(Grading grading, List<Plan> plans)
      throws IOException, InterruptedException {
    return run(grading.common(), plans, grading);
  }

  /** The plans differ from the common one in their solver alone. */
  <T> Result<T> run(Plan common, List<Plan> plans, Product<T> product)
      throws IOException, InterruptedException {
    Instant startedAt = Instant.now();
    Memory.check(common, settings);
    Draft draft = Draft.open(output.folder(), output.overwrite(), settings.hadoop());
    Resumption resumption = new Resumption(draft, common, plans, progress);
    try {
      List<Journal> journals = resumption.journals(output);
      progress.begin("Starting Spark", 1);
      try (Cluster cluster = new Cluster(settings, interruption, progress::note)) {
        if (!journals.isEmpty()) {
          Session.checkStorage(cluster, journals.get(0));
        }
        Session session = Session.open(cluster, common, draft, progress, startedAt);
        List<Audit> audits = new ArrayList<>();
        for (int i = 0; i < plans.size(); i++) {
          audits.add(new Audit(session, plans.get(i), journals.get(i)));
        }
        return finish(session, audits, product, resumption);
      }
    } finally {
      plans.stream().map(Plan::program).filter(Objects::nonNull).forEach(Runners::close);
      close(draft);
    }
  }

  private <T> Result<T> finish(
      Session session, List<Audit> audits, Product<T> product, Resumption resumption)
      throws IOException, InterruptedException {
    T outcome;
    try {
      outcome = product.judge(session, audits);
    } catch (IOException | RuntimeException | Error e) {
      progress.about(null);
      resumption.keepWork(audits);
      throw e;
    }
    progress.begin("Writing the report", 1);
    try {
      product.write(outcome, audits, session.draft().report());
      Folder folder = publish(session.draft());
      session.draft().keep(false);
      return new Result<>(outcome, folder);
    } catch (IOException | RuntimeException e) {
      progress.note("The report could not be written: " + Text.reason(e) + ".");
      resumption.keepWork(audits);
      return new Result<>(outcome, null);
    }
  }

  private Folder publish(Draft draft) throws IOException {
    try {
      draft.publish();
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

  private void close(Draft draft) {
    try {
      draft.close();
    } catch (IOException | RuntimeException e) {
      progress.note("The draft could not be removed: " + Text.reason(e) + ".");
    }
  }
}
