package clocksaudit.job;

import clocksaudit.audit.CheckedTrial;
import clocksaudit.audit.Ledger;
import clocksaudit.audit.Order;
import clocksaudit.audit.Quota;
import clocksaudit.audit.Receipt;
import clocksaudit.audit.StopReason;
import clocksaudit.message.Text;
import clocksaudit.report.Report;
import clocksaudit.spark.Shared;
import clocksaudit.store.FileList;
import clocksaudit.store.Folder;
import clocksaudit.store.Journal;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The audit of one solver, from certified distances to its report. */
final class Audit {
  private final Session session;
  private final Plan plan;
  private final Shared<SliceTask> task;
  private final Books books;
  private final Judging judging;
  private @Nullable StopReason stop = StopReason.TIME_BUDGET;

  Audit(Session session, Plan plan, Journal journal) throws IOException {
    this.session = session;
    this.plan = plan;
    Order order = plan.order(session.distances().get());
    List<String> shipped = session.cluster().settings().shippedNames();
    task =
        session
            .cluster()
            .share(
                new SliceTask(plan, session.distances(), order, journal, shipped), SliceTask.class);
    books = new Books(task.get());
    judging = new Judging(session, task, books);
  }

  /** Judges what the journal does not hold yet, until the deadline at most. */
  void judge(long deadline) throws IOException, InterruptedException {
    judge(plan.scope().quota(deadline), false);
  }

  /** If time ran out before there was any verdict, goes on until there is one. */
  void judgeUntilVerdict() throws IOException, InterruptedException {
    if (!books.holdAVerdict()) {
      judge(new Quota(1, Quota.UNLIMITED, Quota.UNLIMITED), true);
      stop = StopReason.TIME_BUDGET;
    }
  }

  private void judge(Quota quota, boolean edgesOnly) throws IOException, InterruptedException {
    try {
      stop = judging.edgeStates(quota);
      if (stop == null && !edgesOnly) {
        stop = judging.otherStates(quota);
      }
    } catch (CheckedTrial.HostDiffers e) {
      session
          .progress()
          .note("Starting again with a new process for each run, because " + Text.reason(e) + ".");
      books.restartCold();
      judge(quota, edgesOnly);
    }
  }

  /**
   * Checks what was judged, and explains any failures, for a report that will be in this folder.
   */
  Report report(String folder) throws IOException, InterruptedException {
    books.adoptUnreported();
    Ledger ledger = books.ledger();
    Order order = task.get().order();
    StopReason reason = ledger.tally().states() < order.size() ? stop : null;
    ledger.checkCoverage(reason);
    Analysis.Result analysis = new Analysis(session, task, ledger).run();
    return new Reporting(plan, order, ledger, session).report(reason, analysis, folder);
  }

  /** Writes the report, and moves the rows that count into it. */
  void write(Report report, Folder folder) throws IOException {
    report.write(folder.create());
    task.get().journal().moveRows(books.ledger().receipts(), folder);
    FileList.seal(folder);
  }

  boolean isOutOfTime() {
    return stop == StopReason.TIME_BUDGET;
  }

  /** The wall time that its slices have taken, in this run and earlier ones. */
  long millisSpent() {
    return books.ledger().receipts().stream().mapToLong(Receipt::elapsedMs).sum()
        / session.cluster().cores();
  }

  Plan plan() {
    return plan;
  }

  Books books() {
    return books;
  }

  Shared<SliceTask> task() {
    return task;
  }
}
