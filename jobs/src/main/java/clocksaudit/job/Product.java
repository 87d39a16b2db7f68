package clocksaudit.job;

import clocksaudit.message.UnfinishedException;
import clocksaudit.report.Report;
import clocksaudit.store.Folder;
import java.io.IOException;
import java.util.List;

/** What a job makes of its audits. */
interface Product<T> {
  /** Has the audits judged, and returns their outcome. */
  T judge(Session session, List<Audit> audits) throws IOException, InterruptedException;

  /** Writes the outcome, whole and sealed. */
  void write(T outcome, List<Audit> audits, Folder folder) throws IOException;

  /** The report of one solver. */
  record OneReport() implements Product<Report> {
    @Override
    public Report judge(Session session, List<Audit> audits)
        throws IOException, InterruptedException {
      Audit audit = audits.get(0);
      audit.judge(audit.plan().scope().deadline(audit.millisSpent()));
      if (!audit.books().holdAVerdict()) {
        throw new UnfinishedException(
            "The time budget ran out before the edge states were judged, so there is no verdict. Give a longer one.");
      }
      return audit.report(session.draft().target().toString());
    }

    @Override
    public void write(Report report, List<Audit> audits, Folder folder) throws IOException {
      audits.get(0).write(report, folder);
    }
  }
}
