package clocksaudit.job;

import clocksaudit.report.Report;
import clocksaudit.spark.Shared;
import clocksaudit.store.FileList;
import clocksaudit.store.Folder;
import java.io.IOException;

/** The audit of one solver, from the end of judging to its report. */
record Audit(Session session, SolverAudit solver, Shared<SliceTask> task) {
  /** Explains any failures, for a report that will be in this folder. */
  Report report(SolverAudit.Conclusion.Reached verdict, String folder) throws InterruptedException {
    Analysis.Result analysis = new Analysis(session, task, solver.ledger()).run();
    return new ReportBuilder(solver.plan(), solver.order(), solver.ledger(), session)
        .report(verdict.stop(), analysis, folder);
  }

  /** Writes the report, with the rows that count. */
  void write(Report report, Folder folder) throws IOException {
    report.write(folder.create());
    solver.journal().copyRows(solver.ledger().summaries(), folder);
    FileList.seal(folder);
  }

  String label() {
    return solver.plan().solver().label();
  }
}
