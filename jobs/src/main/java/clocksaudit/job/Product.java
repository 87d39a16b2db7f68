package clocksaudit.job;

import clocksaudit.report.Report;
import clocksaudit.store.Folder;
import clocksaudit.tally.Obstacle;
import clocksaudit.text.BadInputException;
import clocksaudit.text.UnfinishedException;
import java.io.IOException;
import java.util.List;

/** What a job makes of its audits. */
interface Product<T> {
  /** Whether every solver's edge states are judged even if that takes more than the time budget. */
  boolean requiresEdgeStates();

  /** The outcome, once judging is over. */
  T conclude(Session session, List<Audit> audits) throws IOException, InterruptedException;

  /** Writes the outcome, whole and sealed. */
  void write(T outcome, List<Audit> audits, Folder folder) throws IOException;

  T read(Folder folder) throws IOException;

  /** The report of one solver. */
  record OneReport() implements Product<Report> {
    @Override
    public boolean requiresEdgeStates() {
      return false;
    }

    @Override
    public Report conclude(Session session, List<Audit> audits)
        throws IOException, InterruptedException {
      Audit audit = audits.get(0);
      SolverAudit.Conclusion conclusion = audit.solver().conclude();
      if (conclusion instanceof SolverAudit.Conclusion.None none) {
        if (none.why().cause() != Obstacle.Cause.CANNOT_START) {
          throw new UnfinishedException(none.why().message());
        }
        // Once the program has been seen to start, a failure to start it is not bad input.
        throw audit.solver().tally().states() == 0
            ? new BadInputException(none.why().message())
            : new UnfinishedException("In mid-run: " + none.why().message());
      }
      return audit.report(
          (SolverAudit.Conclusion.Reached) conclusion, session.draft().target().toString());
    }

    @Override
    public void write(Report report, List<Audit> audits, Folder folder) throws IOException {
      audits.get(0).write(report, folder);
    }

    @Override
    public Report read(Folder folder) throws IOException {
      return Report.read(folder);
    }
  }
}
