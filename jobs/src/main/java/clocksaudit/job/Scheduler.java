package clocksaudit.job;

import static java.util.Objects.requireNonNull;

import clocksaudit.judge.StopLimits;
import clocksaudit.order.Slice;
import clocksaudit.spark.Cluster;
import clocksaudit.spark.Shared;
import clocksaudit.tally.SliceResult;
import java.io.Closeable;
import java.io.IOException;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Future;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Keeps the executors supplied with slices, each as a Spark job, and saves what comes back. */
final class Scheduler {
  private static final Duration BETWEEN_SAVES = Duration.ofSeconds(2);

  private final Session session;
  private final Cluster cluster;
  private final Map<SolverAudit, Shared<SliceTask>> tasks;
  private final @Nullable Duration budget;
  private final Duration spentBefore;
  private final SliceQueue queue;
  private final ProgressReporter commentary;
  private final Map<SliceQueue.Assignment, Future<List<SliceResult>>> running =
      new LinkedHashMap<>();
  private final long startedAt = System.nanoTime();
  private long savedAt = startedAt;

  Scheduler(Session session, Map<SolverAudit, Shared<SliceTask>> tasks, @Nullable Duration budget)
      throws IOException {
    this.session = session;
    this.cluster = session.cluster();
    this.tasks = tasks;
    this.budget = budget;
    List<SolverAudit> audits = List.copyOf(tasks.keySet());
    spentBefore = budget == null ? Duration.ZERO : session.draft().timeSpent();
    queue =
        new SliceQueue(
            audits,
            cluster.cores(),
            budget == null ? null : budget.minus(spentBefore),
            System::currentTimeMillis);
    commentary = new ProgressReporter(session.progress(), audits, queue.deadline());
  }

  /**
   * Judges all that is left, or as much as the limits allow. Whatever happens, it saves the
   * results.
   */
  @SuppressWarnings("try")
  void run() throws IOException, InterruptedException {
    try (Closeable saving = this::save) {
      while (sendSlices()) {
        receiveResults();
        commentary.update(
            running.keySet().stream()
                .map(SliceQueue.Assignment::audit)
                .collect(Collectors.toSet()));
        if (System.nanoTime() - savedAt > BETWEEN_SAVES.toNanos()) {
          save();
        }
      }
    } finally {
      cluster.cancelAll();
    }
  }

  /**
   * A second slice waits behind each core's, so that no core waits for the driver. False if all is
   * done.
   */
  private boolean sendSlices() throws IOException {
    while (running.size() < 2 * cluster.cores()) {
      Optional<SliceQueue.Assignment> next = queue.next();
      if (next.isEmpty() && running.isEmpty()) {
        next = queue.nextAfterLostTasks();
      }
      if (next.isEmpty()) {
        break;
      }
      running.put(next.get(), submit(requireNonNull(tasks.get(next.get().audit())), next.get()));
    }
    return !running.isEmpty();
  }

  private Future<List<SliceResult>> submit(
      Shared<SliceTask> task, SliceQueue.Assignment assignment) {
    StopLimits limits = assignment.limits();
    boolean warm = assignment.warm();
    Slice slice = assignment.slice();
    return cluster.submit(
        "Judging slices", List.of(slice.range()), range -> task.get().judge(slice, limits, warm));
  }

  private void receiveResults() throws InterruptedException {
    cluster.awaitAny(running.values());
    for (SliceQueue.Assignment assignment : List.copyOf(running.keySet())) {
      Future<List<SliceResult>> job = requireNonNull(running.get(assignment));
      if (job.isDone()) {
        running.remove(assignment);
        SliceResult result = cluster.results(job).get(0);
        commentary.received(assignment.audit(), result);
        queue.finished(assignment, result);
      } else if (assignment.audit().earlyStop() != null) {
        running.remove(assignment);
        job.cancel(true);
      }
    }
  }

  private void save() throws IOException {
    session.draft().checkHeld();
    for (SolverAudit audit : tasks.keySet()) {
      audit.save();
    }
    savedAt = System.nanoTime();
    if (budget != null) {
      session.draft().setTimeSpent(spentBefore.plusNanos(savedAt - startedAt));
    }
  }
}
