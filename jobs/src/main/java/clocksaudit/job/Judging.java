package clocksaudit.job;

import clocksaudit.audit.Failure;
import clocksaudit.audit.Order;
import clocksaudit.audit.Quota;
import clocksaudit.audit.Receipt;
import clocksaudit.audit.Schedule;
import clocksaudit.audit.Slice;
import clocksaudit.audit.StopReason;
import clocksaudit.audit.Tally;
import clocksaudit.audit.Work;
import clocksaudit.message.BadInputException;
import clocksaudit.message.Text;
import clocksaudit.message.UnfinishedException;
import clocksaudit.referee.Referee;
import clocksaudit.report.Printout;
import clocksaudit.spark.Cluster;
import clocksaudit.spark.Shared;
import clocksaudit.store.Draft;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Future;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Keeps the executors supplied with slices, and enters what comes back in the books. */
final class Judging {
  /** Guesses at the size of a slice, until one has been timed. */
  private static final long FIRST_SLICE = 1 << 18;

  private static final long FIRST_SLICE_OF_A_PROGRAM = 16;
  private static final int MISMATCHES_SHOWN = 3;
  private static final Duration BETWEEN_LOOKS = Duration.ofSeconds(1);
  private static final Duration LONG_AUDIT = Duration.ofMinutes(2);

  /** Slices end by themselves when the time budget does. This is for one that is stuck. */
  private static final Duration OVERRUN = Duration.ofSeconds(2);

  private final Cluster cluster;
  private final Shared<SliceTask> task;
  private final Plan plan;
  private final Order order;
  private final Books books;
  private final Draft draft;
  private final Progress progress;
  private final Set<Long> shown = new HashSet<>();
  private long lookedAt = System.nanoTime();
  private boolean warned;

  /** Slices that were sent out together, as one Spark job. */
  private record Wave(List<Slice> slices, Future<List<Work>> results) {}

  Judging(Session session, Shared<SliceTask> task, Books books) {
    this.cluster = session.cluster();
    this.draft = session.draft();
    this.progress = session.progress();
    this.task = task;
    this.plan = task.get().plan();
    this.order = task.get().order();
    this.books = books;
  }

  /** Judges the edge states, which all count as slice 0. Returns any reason not to go on. */
  @Nullable StopReason edgeStates(Quota quota) throws IOException, InterruptedException {
    int edges = order.edges().length;
    List<Slice> parts =
        Slice.cut(0, edges, Math.min(edges, cluster.cores())).stream()
            .map(part -> new Slice(0, part.from(), part.to()))
            .toList();
    StopReason stop =
        run(
            "Judging edge states",
            Schedule.fixed(plan.batches(order), books.ledger().gaps(0, edges), parts),
            quota);
    Referee referee = task.get().referee();
    long oneMove =
        LongStream.of(order.edges()).filter(state -> referee.distance(state) == 1).count();
    boolean hopeless = oneMove > 0 && tally().row(1).mismatches() == oneMove;
    return stop == null && hopeless && !plan.scope().keepGoing()
        ? StopReason.ONE_MOVE_STATES
        : stop;
  }

  /** Judges all other states, or returns why it stopped before that. */
  @Nullable StopReason otherStates(Quota quota) throws IOException, InterruptedException {
    try {
      return run("Judging slices", schedule(order.edges().length), quota);
    } catch (BadInputException e) {
      // By now the program has been seen to start, so a failure to start it is not bad input.
      throw new UnfinishedException("In mid-run: " + e.getMessage(), e);
    }
  }

  private Schedule schedule(int from) {
    List<Slice> gaps = books.ledger().gaps(from, order.size());
    Integer slices = plan.scope().slices();
    if (slices != null) {
      return Schedule.fixed(plan.batches(order), gaps, Slice.cut(from, order.size(), slices));
    }
    long share = order.size() / (2L * cluster.cores()) + 1;
    int number =
        books.ledger().receipts().stream()
            .map(Receipt::judged)
            .filter(judged -> judged.from() >= from)
            .mapToInt(judged -> judged.number() + 1)
            .max()
            .orElse(0);
    return Schedule.paced(
        plan.batches(order),
        gaps,
        Math.min(share, plan.program() == null ? FIRST_SLICE : FIRST_SLICE_OF_A_PROGRAM),
        number);
  }

  private @Nullable StopReason run(String name, Schedule schedule, Quota quota)
      throws IOException, InterruptedException {
    long before = tally().states();
    progress.begin(name, schedule.statesLeft(), quota.deadline() - System.currentTimeMillis());
    boolean cold = task.get().journal().isCold();
    List<Wave> waves = new ArrayList<>();
    try {
      while (quota.reachedBy(tally()) == null) {
        // A second wave waits behind the first, so that no core waits for the driver.
        if (!quota.isLate()
            && schedule.statesLeft() > 0
            && (waves.isEmpty() || cluster.unfinishedTasks() <= cluster.cores())) {
          waves.add(send(name, schedule.next(cluster.cores()), quota.after(tally()), cold));
        } else if (waves.isEmpty()
            || System.currentTimeMillis() - OVERRUN.toMillis() > quota.deadline()) {
          return waves.isEmpty() && schedule.statesLeft() == 0 ? null : StopReason.TIME_BUDGET;
        } else {
          receive(waves, schedule);
          progress.reach(tally().states() - before);
          tell();
        }
      }
      return quota.reachedBy(tally());
    } finally {
      if (!waves.isEmpty()) {
        cluster.cancelAll();
      }
    }
  }

  private Tally tally() {
    return books.ledger().tally();
  }

  private Wave send(String name, List<Slice> slices, Quota quota, boolean cold) {
    // The task must not capture this object, which holds the cluster.
    Shared<SliceTask> shared = task;
    return new Wave(
        slices, cluster.submit(name, slices, slice -> shared.get().judge(slice, quota, cold)));
  }

  private void receive(List<Wave> waves, Schedule schedule)
      throws IOException, InterruptedException {
    for (Wave wave : List.copyOf(waves)) {
      Optional<List<Work>> results = cluster.poll(wave.results(), wave.equals(waves.get(0)));
      if (results.isPresent()) {
        waves.remove(wave);
        for (int i = 0; i < wave.slices().size(); i++) {
          Work work = results.get().get(i);
          schedule.finished(wave.slices().get(i), work.receipts().get(0));
          if (work.tally().states() > 0) {
            books.add(work);
            work.tally().simplest().forEach(this::show);
          }
        }
      }
    }
    cluster.interruption().check();
    if (books.isSaveDue()) {
      draft.checkHeld();
      books.save();
    }
  }

  /** Shows the first mismatches without waiting for their slices, and warns of a long audit. */
  private void tell() throws IOException {
    if (shown.size() < MISMATCHES_SHOWN && System.nanoTime() - lookedAt > BETWEEN_LOOKS.toNanos()) {
      books.unreported().forEach(sighting -> show(sighting.failure()));
      lookedAt = System.nanoTime();
    }
    Duration left = progress.timeLeft().orElse(Duration.ZERO);
    if (!warned && plan.scope().budget() == null && left.compareTo(LONG_AUDIT) > 0) {
      warned = true;
      progress.note(
          "At this pace the audit takes about %s more. For a first look, use --time-budget 1m. Ctrl-C keeps the work so far."
              .formatted(Text.duration(left.toMillis())));
    }
  }

  private void show(Failure failure) {
    if (shown.size() < MISMATCHES_SHOWN && shown.add(failure.mismatch().state())) {
      progress.note(Printout.line(plan.problem(), failure.mismatch()));
    }
  }
}
