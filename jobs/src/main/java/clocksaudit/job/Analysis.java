package clocksaudit.job;

import clocksaudit.analysis.Advice;
import clocksaudit.analysis.Condition;
import clocksaudit.analysis.Diagnosis;
import clocksaudit.analysis.Experiment;
import clocksaudit.analysis.OptionSearch;
import clocksaudit.analysis.Patterns;
import clocksaudit.analysis.StateCounts;
import clocksaudit.analysis.TestCase;
import clocksaudit.judge.SolverSpec;
import clocksaudit.order.Range;
import clocksaudit.problem.Problem;
import clocksaudit.problem.ProblemFile;
import clocksaudit.program.RunnerPool;
import clocksaudit.puzzle.MismatchKind;
import clocksaudit.referee.Referee;
import clocksaudit.spark.Cluster;
import clocksaudit.tally.Ledger;
import clocksaudit.tally.PlacedMismatch;
import clocksaudit.tally.SliceSummary;
import clocksaudit.tally.Tally;
import clocksaudit.tally.TraitCounts;
import clocksaudit.text.Text;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Has the executors gather what explains the failures. The verdict is known by now, so a step that
 * fails or is interrupted only makes the explanation shorter.
 */
record Analysis(Cluster cluster, Progress progress, SliceTask task, Ledger ledger) {
  private static final int TASKS_PER_CORE = 2;
  private static final Duration TRIAL_TIME = Duration.ofSeconds(20);
  private static final Duration TRIAL_TIME_ON_A_BUDGET = Duration.ofSeconds(2);

  /**
   * What was found.
   *
   * @param judged the traits of all judged states, or null if they were not counted
   */
  record Result(
      List<TestCase> cases,
      @Nullable TraitCounts judged,
      @Nullable Diagnosis diagnosis,
      @Nullable Advice advice) {}

  Result run() throws InterruptedException {
    Tally tally = ledger.tally();
    Referee referee = task.referee();
    List<TestCase> cases =
        tally.simplest().stream()
            .map(failure -> TestCase.asItHappened(referee, task.order(), failure))
            .toList();
    TraitCounts judged = null;
    Diagnosis diagnosis = null;
    Advice advice = null;
    try {
      if (tally.mismatches() > 0) {
        judged = stateCounts(List.of()).traits();
        diagnosis = new Patterns(referee, tally, judged).diagnosis(this::stateCounts);
      }
      if (cases.stream().anyMatch(test -> test.stateNumbers().length > 1)) {
        cases = shortestCases();
      }
      if (task.solver() instanceof SolverSpec.External && isWorthAdvice()) {
        advice = advice();
      }
    } catch (RuntimeException e) {
      progress.note("The diagnosis was cut short: " + Text.reason(e));
    }
    return new Result(cases, judged, diagnosis, advice);
  }

  private StateCounts stateCounts(List<List<Condition>> questions) throws InterruptedException {
    SliceTask remote = task;
    List<SliceSummary> slices = List.copyOf(ledger.summaries());
    StateCounts total = new StateCounts(task.problem().puzzle(), questions.size());
    run(
            "Looking for a pattern",
            slices.size(),
            range -> {
              Referee referee = remote.referee();
              List<Range> judged =
                  range.of(slices).stream().map(slice -> slice.judged().range()).toList();
              StateCounts counts = StateCounts.of(referee, remote.order(), judged, questions);
              for (SliceSummary slice :
                  questions.isEmpty() ? List.<SliceSummary>of() : range.of(slices)) {
                counts.addFailures(
                    referee, remote.journal().failedStates(List.of(slice)), questions);
              }
              return counts;
            })
        .forEach(total::merge);
    return total;
  }

  private List<TestCase> shortestCases() throws InterruptedException {
    SliceTask remote = task;
    List<PlacedMismatch> failures = List.copyOf(ledger.tally().simplest());
    long deadline = trialDeadline();
    List<List<TestCase>> parts =
        run(
            "Shortening the cases",
            failures.size(),
            range -> {
              List<TestCase> cases = new ArrayList<>();

              Referee referee = remote.referee();
              try (RunnerPool.Loan loan = RunnerPool.borrow(remote.external().program(), false)) {
                Experiment experiment = new Experiment(loan.runner(), deadline);
                for (PlacedMismatch failure : range.of(failures)) {
                  cases.add(
                      TestCase.shortest(
                          referee,
                          remote.order(),
                          failure,
                          experiment,
                          remote.external().timeLimit()));
                }
              }
              return cases;
            });
    return parts.stream().flatMap(List::stream).toList();
  }

  /** A program that gets all edge states right has understood its input and output. */
  private boolean isWorthAdvice() {
    int edges = task.order().edges().length;
    return ledger.summaries().stream()
            .anyMatch(summary -> summary.judged().from() < edges && summary.mismatches() > 0)
        || ledger.tally().mismatchesByKind().keySet().equals(Set.of(MismatchKind.NOT_LOWEST));
  }

  private @Nullable Advice advice() throws InterruptedException {
    SliceTask remote = task;
    long[] failing =
        ledger.tally().simplest().stream()
            .mapToLong(failure -> failure.mismatch().state())
            .toArray();
    long deadline = trialDeadline();
    List<Problem> bundled = ProblemFile.loadBundled();
    progress.begin("Trying other options", 1);
    Advice[] found =
        cluster.runOne(
            "Trying other options",
            part -> {
              try (RunnerPool.Loan loan = RunnerPool.borrow(remote.external().program(), false)) {
                return new OptionSearch(
                        remote.problem(),
                        remote.distances(),
                        remote.external(),
                        new Experiment(loan.runner(), deadline))
                    .advise(remote.order().edges(), failing, bundled).stream()
                        .toArray(Advice[]::new);
              }
            },
            Advice[].class);
    return found.length == 0 ? null : found[0];
  }

  private long trialDeadline() {
    Duration time =
        task.common().get().options().scope().budget() == null
            ? TRIAL_TIME
            : TRIAL_TIME_ON_A_BUDGET;
    return System.currentTimeMillis() + time.toMillis();
  }

  private <R> List<R> run(String name, int items, Cluster.Task<R> work)
      throws InterruptedException {
    progress.begin(name, 1);
    int tasks = Math.min(items, TASKS_PER_CORE * cluster.cores());
    return cluster.run(name, new Range(0, items).cut(tasks), work);
  }
}
