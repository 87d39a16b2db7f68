package clocksaudit.job;

import clocksaudit.message.Text;
import clocksaudit.message.UnfinishedException;
import clocksaudit.report.Draft;
import clocksaudit.report.Findings;
import clocksaudit.report.Report;
import clocksaudit.report.ReportWriter;
import java.io.IOException;
import java.time.Instant;

/** Sets the stage for an audit, and publishes its report or leaves nothing. */
public record Job(Plan plan, Settings settings, String output, boolean overwrite) {
  public static final String VERSION = Text.resource(Job.class, "version.txt").strip();

  public Report run(Progress progress, Seams seams) throws IOException, InterruptedException {
    Instant startedAt = Instant.now();
    Memory.check(plan.puzzle(), settings);
    progress.begin("Starting Spark", 1);
    try (Interruption interruption = new Interruption();
        Draft draft = Draft.open(output, overwrite, settings.hadoop())) {
      Findings findings;
      try (Cluster cluster = new Cluster(settings, progress)) {
        findings = new Audit(plan, cluster, progress, seams).run(draft.attempts(), startedAt);
        progress.begin("Writing the report", 1);
        ReportWriter.write(draft, findings, plan.solutions());
      } finally {
        interruption.hold();
      }
      if (Interruption.happened()) {
        throw new UnfinishedException(UnfinishedException.STOPPED);
      }
      draft.publish();
      return new Report(draft.target(), findings.summary(), findings.tally().lengths());
    }
  }
}
