package clocksaudit.job.diagnosis;

import static java.util.Objects.requireNonNull;

import clocksaudit.analysis.CellCounts;
import clocksaudit.job.plan.SolverAudit;
import clocksaudit.job.spec.JobContext;
import clocksaudit.problem.Problem;
import clocksaudit.problem.ProblemFile;
import clocksaudit.spark.Cluster;
import clocksaudit.spark.Shared;
import clocksaudit.text.Text;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Explains the failures of all solvers in one job, with a task for each. The verdicts are known by
 * now, so a job that fails or is interrupted only makes the explanations shorter.
 */
public record DiagnosisJob(
    Cluster cluster, Shared<JobContext> context, boolean maySuggestProblems) {
  /** One task counts the cells of this many states in well under a second. */
  private static final long STATES_PER_TASK = 1 << 20;

  /** The findings for each of these solvers, in their order. */
  public List<DiagnosisTask.Findings> run(List<SolverAudit> audits) throws InterruptedException {
    Map<Integer, DiagnosisTask.Findings> findings = new LinkedHashMap<>();
    audits.forEach(
        audit ->
            findings.put(audit.index(), DiagnosisTask.Findings.of(context.get(), audit.tally())));
    List<SolverAudit> failed =
        audits.stream().filter(audit -> audit.tally().mismatches() > 0).toList();
    long states = failed.stream().mapToLong(audit -> audit.tally().states()).sum();
    try {
      List<DiagnosisTask> tasks = new ArrayList<>();
      for (SolverAudit audit : failed) {
        DiagnosisTask.Findings known = requireNonNull(findings.get(audit.index()));
        // Where one task would keep all other cores waiting, they share the counting first.
        if (audit.tally().states() > Math.max(STATES_PER_TASK, states / cluster.cores())) {
          known = known.with(countOnAllCores(audit));
          findings.put(audit.index(), known);
        }
        tasks.add(
            new DiagnosisTask(audit.index(), audit.tally(), audit.ledger().attempts(), known));
      }
      analyse(tasks, findings);
    } catch (RuntimeException e) {
      noteError(Text.reason(e));
    }
    return List.copyOf(findings.values());
  }

  private void analyse(List<DiagnosisTask> tasks, Map<Integer, DiagnosisTask.Findings> findings)
      throws InterruptedException {

    // The tasks must not capture this object, which holds the cluster.
    Shared<JobContext> remote = context;
    // A solver in the executor's process has no input or output that it could misunderstand.
    boolean mayFitAnother =
        tasks.stream().anyMatch(task -> !remote.get().solvers().get(task.solver()).runsInProcess());
    List<Problem> bundled =
        maySuggestProblems && mayFitAnother ? ProblemFile.loadBundled() : List.of();
    cluster.run(
        "Explaining the failures",
        tasks,
        task -> task.run(remote.get(), bundled),
        (task, found) -> {
          findings.put(task.solver(), found);
          Optional.ofNullable(found.error()).ifPresent(this::noteError);
        });
  }

  private void noteError(String reason) {
    cluster.progress().note("The diagnosis was cut short: " + reason);
  }

  private CellCounts countOnAllCores(SolverAudit audit) throws InterruptedException {
    Shared<JobContext> remote = context;
    CellCounts total = new CellCounts(context.get().problem().puzzle(), audit.order(), List.of());
    cluster.run(
        "Counting the cells of the judged states",
        DiagnosisTask.rangesOf(audit.ledger().attempts()),
        range ->
            new CellCounts(remote.get().problem().puzzle(), remote.get().order(), List.of(range)),
        (range, counts) -> total.merge(counts));
    return total;
  }
}
