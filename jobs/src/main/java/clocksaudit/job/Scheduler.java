package clocksaudit.job;

import static java.util.Objects.requireNonNull;

import clocksaudit.judge.StopLimits;
import clocksaudit.order.Slice;
import clocksaudit.spark.Cluster;
import clocksaudit.spark.Counter;
import clocksaudit.store.Draft;
import clocksaudit.tally.SliceResult;
import clocksaudit.text.Text;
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

  private final Draft draft;
  private final Cluster cluster;
  private final Map<SolverAudit, SliceTask> tasks = new LinkedHashMap<>();
  private final Counter statesJudged;
  private final Counter mismatches;
  private final @Nullable Duration budget;
  private final Duration spentBefore;
  private final SliceQueue queue;
  private final ProgressReporter reporter;
  private final Map<SliceQueue.Assignment, Future<List<SliceResult>>> running =
      new LinkedHashMap<>();
  private final long startedAt = System.nanoTime();
  private long savedAt = startedAt;

  Scheduler(
      Cluster cluster,
      Draft draft,
      Progress progress,
      List<ScheduledSolver> solvers,
      @Nullable Duration budget)
      throws IOException {
    this.cluster = cluster;
    this.draft = draft;
    solvers.forEach(solver -> tasks.put(solver.audit(), solver.task()));
    statesJudged = cluster.counter("states judged");
    mismatches = cluster.counter("mismatches");
    this.budget = budget;
    List<SolverAudit> audits = List.copyOf(tasks.keySet());
    spentBefore = budget == null ? Duration.ZERO : draft.timeSpent();
    queue =
        new SliceQueue(
            audits,
            cluster.cores(),
            budget == null ? null : budget.minus(spentBefore),
            System::currentTimeMillis);
    reporter = new ProgressReporter(progress, audits, queue.deadline());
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
        reporter.update(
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
   * Keeps two slices under way for each core, so that no core waits for the driver. False if all is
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

  private Future<List<SliceResult>> submit(SliceTask task, SliceQueue.Assignment assignment) {
    // The task must not capture this object, which holds the cluster.
    Slice slice = assignment.slice();
    StopLimits limits = assignment.limits();
    boolean warm = assignment.warm();
    Counter states = statesJudged;
    Counter wrong = mismatches;
    return cluster.submit(
        "Judging %s on states %s to %s of %s"
            .formatted(
                Text.brief(task.solver().label(), 60),
                Text.count(slice.from() + 1),
                Text.count(slice.to()),
                Text.count(task.order().size())),
        List.of(slice.range()),
        range -> {
          SliceResult result = task.judge(slice, limits, warm);
          states.add(result.tally().states());
          wrong.add(result.tally().mismatches());
          return result;
        });
  }

  private void receiveResults() throws InterruptedException {
    cluster.awaitAny(running.values());
    for (SliceQueue.Assignment assignment : List.copyOf(running.keySet())) {
      Future<List<SliceResult>> job = requireNonNull(running.get(assignment));
      if (job.isDone()) {
        running.remove(assignment);
        SliceResult result = cluster.results(job).get(0);
        reporter.received(assignment.audit(), result);
        queue.finished(assignment, result);
      } else if (assignment.audit().earlyStop() != null) {
        running.remove(assignment);
        job.cancel(true);
      }
    }
  }

  private void save() throws IOException {
    draft.checkHeld();
    for (SolverAudit audit : tasks.keySet()) {
      audit.save();
    }
    savedAt = System.nanoTime();
    if (budget != null) {
      draft.setTimeSpent(spentBefore.plusNanos(savedAt - startedAt));
    }
  }
}
