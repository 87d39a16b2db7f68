package clocksaudit.job;

import clocksaudit.report.Report;
import clocksaudit.store.FileList;
import clocksaudit.store.Folder;
import clocksaudit.tally.Obstacle;
import java.io.IOException;
import java.util.List;

/** What a job has found of one solver. */
public sealed interface SolverOutcome permits SolverOutcome.Reported, SolverOutcome.NoVerdict {
  /** It has passed or failed. */
  record Reported(ScheduledSolver solver, Report report) implements SolverOutcome {
    /** Writes the report, with the rows that count. */
    void write(Folder folder, boolean inClass) throws IOException {
      report.write(folder.create(), inClass);
      solver.audit().journal().copyRows(solver.audit().ledger().summaries(), folder);
      FileList.writeFor(folder);
    }
  }

  /** It has not failed, but it cannot pass. */
  record NoVerdict(ScheduledSolver solver, Obstacle obstacle) implements SolverOutcome {}

  static List<Reported> reported(List<SolverOutcome> outcomes) {
    return outcomes.stream().filter(Reported.class::isInstance).map(Reported.class::cast).toList();
  }
}
