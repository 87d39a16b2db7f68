package clocksaudit.job;

import clocksaudit.job.plan.SolverAudit;
import clocksaudit.progress.Progress;
import clocksaudit.report.Report;
import clocksaudit.store.FileList;
import clocksaudit.store.HadoopFolder;
import clocksaudit.tally.Obstacle;
import java.io.IOException;
import java.util.List;

/** What a job has found of one solver. */
public sealed interface SolverOutcome permits SolverOutcome.Reported, SolverOutcome.NoVerdict {
  /** It has passed or failed. */
  record Reported(SolverAudit audit, Report report) implements SolverOutcome {
    /** For the progress bar, a report's small tables and its page count as this many rows. */
    private static final long ROWS_PER_REPORT = 100_000;

    /** How much there is to write, in rows. */
    long size() {
      return ROWS_PER_REPORT + audit.journal().rows(audit.ledger().attempts());
    }

    /** Writes the report, with the rows that count. */
    void write(HadoopFolder folder, JobOutput<?> output, Progress progress) throws IOException {
      report.write(folder.create());
      output.writeViews(report, folder);
      audit.journal().copyRows(audit.ledger().attempts(), folder, progress);
      FileList.writeFor(folder);
      progress.advance(ROWS_PER_REPORT);
    }
  }

  /** It has not failed, but it cannot pass. */
  record NoVerdict(SolverAudit audit, Obstacle obstacle) implements SolverOutcome {}

  static List<Reported> reported(List<SolverOutcome> outcomes) {
    return outcomes.stream().filter(Reported.class::isInstance).map(Reported.class::cast).toList();
  }
}
