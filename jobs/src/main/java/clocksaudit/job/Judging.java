package clocksaudit.job;

import static java.util.Objects.requireNonNull;

import clocksaudit.job.plan.Planner;
import clocksaudit.job.plan.Rounds;
import clocksaudit.job.plan.SolverAudit;
import clocksaudit.job.spec.AuditScope;
import clocksaudit.job.spec.JobContext;
import clocksaudit.judge.Assignment;
import clocksaudit.spark.Cluster;
import clocksaudit.spark.Counter;
import clocksaudit.spark.Shared;
import clocksaudit.spark.SparkJobs;
import clocksaudit.store.Draft;
import clocksaudit.store.Journal;
import clocksaudit.tally.TaskResult;
import java.io.Closeable;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Runs the rounds on Spark, and meanwhile saves their results and shows the progress. */
final class Judging implements Rounds.Listener {
  private static final Duration BETWEEN_SAVES = Duration.ofSeconds(2);

  private final Cluster cluster;
  private final Shared<JobContext> context;
  private final Draft draft;
  private final Planner planner;
  private final ProgressReporter reporter;
  private final Map<SolverAudit, List<TaskResult>> unsaved = new LinkedHashMap<>();
  private final Duration spentBefore;
  private final long startedAt = System.nanoTime();
  private long savedAt = startedAt;

  Judging(Cluster cluster, Shared<JobContext> context, List<SolverAudit> audits, Draft draft)
      throws IOException {
    this.cluster = cluster;
    this.context = context;
    this.draft = draft;
    spentBefore = draft.timeSpent();
    AuditScope scope = context.get().options().scope();
    Duration budgetLeft = scope.budget() == null ? null : scope.budget().minus(spentBefore);
    planner = Planner.of(scope, audits, budgetLeft, System.currentTimeMillis());
    reporter = new ProgressReporter(cluster.progress(), planner);
  }

  /** Even if it fails or is interrupted, it saves the results that were accepted. */
  @SuppressWarnings("try")
  void run() throws IOException, InterruptedException {
    try (SparkJobs<Assignment, TaskResult> jobs =
            cluster.jobs(
                task(context, cluster.counter("states judged"), cluster.counter("mismatches")));
        Closeable saving = this::save) {
      new Rounds(planner, jobs, System::currentTimeMillis).run(this);
    }
  }

  /** It is static so that the task cannot capture this object, which holds the cluster. */
  private static Cluster.Task<Assignment, TaskResult> task(
      Shared<JobContext> context, Counter states, Counter mismatches) {
    return assignment -> {
      TaskResult result = JudgeTask.run(context.get(), assignment);
      states.add(result.tally().states());
      mismatches.add(result.tally().mismatches());
      Journal journal = context.get().journals().get(assignment.solver());
      Cluster.reportOutput(
          journal.rows(List.of(result.attempt())), journal.bytes(result.attempt()));
      return result;
    };
  }

  @Override
  public TaskResult received(Assignment assignment, TaskResult remote)
      throws IOException, InterruptedException {
    TaskResult result = StartFailure.retryOnDriver(context.get(), assignment, remote);
    reporter.received(planner.auditOf(assignment), result);
    return result;
  }

  @Override
  public void accepted(SolverAudit audit, TaskResult result) {
    unsaved.computeIfAbsent(audit, none -> new ArrayList<>()).add(result);
  }

  @Override
  public void tick() throws IOException {
    reporter.update();
    if (System.nanoTime() - savedAt > BETWEEN_SAVES.toNanos()) {
      save();
    }
  }

  private void save() throws IOException {
    draft.checkHeld();
    for (SolverAudit audit : List.copyOf(unsaved.keySet())) {
      audit.journal().save(requireNonNull(unsaved.get(audit)));
      unsaved.remove(audit);
    }
    savedAt = System.nanoTime();
    draft.setTimeSpent(spentBefore.plusNanos(savedAt - startedAt));
  }
}
