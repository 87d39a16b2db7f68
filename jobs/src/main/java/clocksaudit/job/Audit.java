package clocksaudit.job;

import clocksaudit.audit.CheckedTrial;
import clocksaudit.audit.Ledger;
import clocksaudit.audit.Order;
import clocksaudit.audit.Quota;
import clocksaudit.audit.Receipt;
import clocksaudit.audit.Schedule;
import clocksaudit.audit.Slice;
import clocksaudit.audit.StopReason;
import clocksaudit.audit.Tally;
import clocksaudit.message.BadInputException;
import clocksaudit.message.Text;
import clocksaudit.message.UnfinishedException;
import clocksaudit.referee.Referee;
import clocksaudit.report.Report;
import clocksaudit.spark.Shared;
import clocksaudit.store.FileList;
import clocksaudit.store.Folder;
import clocksaudit.store.Journal;
import java.io.IOException;
import java.util.List;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** The audit of one solver, from certified distances to its report. */
public final class Audit {
  /** A first guess at the size of a slice for a solver in this process. Later ones are timed. */
  private static final long FIRST_SLICE = 1 << 18;

  private final Session session;
  private final Plan plan;
  private final Order order;
  private final Shared<SliceTask> task;
  private final Books books;
  private final Judging judging;
  private @Nullable StopReason stop = StopReason.TIME_BUDGET;

  Audit(Session session, Plan plan, Journal journal) throws IOException {
    this.session = session;
    this.plan = plan;
    order = plan.order(session.distances().get());
    List<String> shipped = session.cluster().settings().shippedNames();
    task =
        session
            .cluster()
            .share(
                new SliceTask(plan, session.distances(), order, journal, shipped), SliceTask.class);
    books = new Books(task.get());
    judging = new Judging(session.cluster(), task, books, session.draft(), session.progress());
  }

  /** Judges what is left of the plan, until the deadline at most. */
  void judge(long deadline) throws IOException, InterruptedException {
    judge(plan.scope().quota(deadline), false);
  }

  /** If time ran out before there was any verdict, goes on until there is one. */
  void judgeUntilVerdict() throws IOException, InterruptedException {
    if (!hasVerdict()) {
      judge(new Quota(1, Quota.UNLIMITED, Quota.UNLIMITED), true);
      stop = StopReason.TIME_BUDGET;
    }
  }

  private void judge(Quota quota, boolean edgesOnly) throws IOException, InterruptedException {
    try {
      stop = judging.run("Judging edge states", edgeSlices(), quota);
      if (stop == null && !plan.scope().keepGoing() && failsEveryOneMoveState()) {
        stop = StopReason.ONE_MOVE_STATES;
      }
      if (stop == null && !edgesOnly) {
        stop = judgeTheRest(quota);
      }
    } catch (CheckedTrial.HostDiffers e) {
      session
          .progress()
          .note(
              "Starting again with a new process for each run, because "
                  + Text.brief(Text.reason(e), 200)
                  + ".");
      books.restartCold();
      judge(quota, edgesOnly);
    }
  }

  private @Nullable StopReason judgeTheRest(Quota quota) throws IOException, InterruptedException {
    try {
      return judging.run("Judging slices", otherSlices(), quota);
    } catch (BadInputException e) {
      // By now the program has been seen to start, so a failure to start it is not bad input.
      throw new UnfinishedException("In mid-run: " + e.getMessage(), e);
    }
  }

  /** Checks what was judged, and explains any failures. */
  Report report(String folder) throws IOException, InterruptedException {
    books.adoptUnreported();
    Ledger ledger = books.ledger();
    StopReason reason = ledger.tally().states() < order.size() ? stop : null;
    ledger.checkCoverage(reason);
    Analysis analysis = new Analysis(session, task, ledger);
    return new Reporting(plan, order, ledger, session).report(reason, analysis.run(), folder);
  }

  /** Whether there is a verdict: a mismatch, or at least the edge states. */
  boolean hasVerdict() {
    return tally().mismatches() > 0 || books.ledger().gaps(0, order.edges().length).isEmpty();
  }

  boolean isOutOfTime() {
    return stop == StopReason.TIME_BUDGET;
  }

  private boolean failsEveryOneMoveState() {
    Referee referee = task.get().referee();
    long oneMove =
        LongStream.of(order.edges()).filter(state -> referee.distance(state) == 1).count();
    return oneMove > 0 && tally().row(1).mismatches() == oneMove;
  }

  /** The edge states all count as slice 0. */
  private Schedule edgeSlices() {
    int edges = order.edges().length;
    List<Slice> parts = Slice.cut(0, edges, Math.min(edges, session.cluster().cores()));
    return Schedule.fixed(
        plan.batches(order),
        books.ledger().gaps(0, edges),
        parts.stream().map(part -> new Slice(0, part.from(), part.to())).toList());
  }

  private Schedule otherSlices() {
    int edges = order.edges().length;
    List<Slice> gaps = books.ledger().gaps(edges, order.size());
    Integer slices = plan.scope().slices();
    if (slices != null) {
      return Schedule.fixed(plan.batches(order), gaps, Slice.cut(edges, order.size(), slices));
    }
    long share = order.size() / (2L * session.cluster().cores()) + 1;
    int number =
        books.ledger().receipts().stream()
            .filter(receipt -> receipt.judged().from() >= edges)
            .mapToInt(receipt -> receipt.judged().number() + 1)
            .max()
            .orElse(0);
    return Schedule.paced(
        plan.batches(order),
        gaps,
        Math.min(share, plan.program() == null ? FIRST_SLICE : 16),
        number);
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

  Tally tally() {
    return books.ledger().tally();
  }

  /** The wall time that its slices have taken, in this run and earlier ones. */
  long millisSpent() {
    return books.ledger().receipts().stream().mapToLong(Receipt::elapsedMs).sum()
        / session.cluster().cores();
  }

  /** Writes the report, and moves the rows that count into it. */
  void write(Report report, Folder folder) throws IOException {
    report.write(folder.create());
    task.get().journal().moveRows(books.ledger().receipts(), folder);
    FileList.seal(folder);
  }
}
