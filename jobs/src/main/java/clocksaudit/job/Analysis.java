package clocksaudit.job;

import clocksaudit.analysis.Advice;
import clocksaudit.analysis.Condition;
import clocksaudit.analysis.Diagnosis;
import clocksaudit.analysis.Experiment;
import clocksaudit.analysis.OptionSearch;
import clocksaudit.analysis.Patterns;
import clocksaudit.analysis.StateCounts;
import clocksaudit.analysis.TestCase;
import clocksaudit.order.Range;
import clocksaudit.problem.Problem;
import clocksaudit.problem.ProblemFile;
import clocksaudit.program.RunnerPool;
import clocksaudit.puzzle.MismatchKind;
import clocksaudit.referee.Distances;
import clocksaudit.referee.Referee;
import clocksaudit.referee.algebra.Algebra;
import clocksaudit.spark.Cluster;
import clocksaudit.spark.Shared;
import clocksaudit.tally.Ledger;
import clocksaudit.tally.PlacedMismatch;
import clocksaudit.tally.Tally;
import clocksaudit.tally.TraitCounts;
import clocksaudit.text.Text;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Has the executors gather what explains the failures. The verdict is known by now, so a step that
 * fails or is interrupted only makes the explanation shorter.
 */
record Analysis(Session session, Shared<SliceTask> task, Ledger ledger) {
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
      Advice advice) {}

  Result run() throws InterruptedException {
    SliceTask local = task.get();
    Tally tally = ledger.tally();
    Referee referee = local.referee();
    List<TestCase> cases =
        tally.simplest().stream()
            .map(failure -> TestCase.asItHappened(referee, local.order(), failure))
            .toList();
    TraitCounts judged = null;
    Diagnosis diagnosis = null;
    Advice advice = Advice.NONE;
    try {
      if (tally.mismatches() > 0) {
        judged = stateCounts(List.of()).traits();
        Patterns patterns = new Patterns(referee, tally, judged);
        diagnosis =
            patterns.diagnosis(
                patterns.questions().isEmpty()
                    ? new StateCounts(referee.problem().puzzle(), 0)
                    : stateCounts(patterns.questions()));
      }
      if (cases.stream().anyMatch(test -> test.stateNumbers().length > 1)) {
        cases = shortestCases();
      }
      if (local.plan().program() != null && isWorthAdvice()) {
        advice = advice();
      }
    } catch (RuntimeException e) {
      session.progress().note("The diagnosis was cut short: " + Text.reason(e));
    }
    return new Result(cases, judged, diagnosis, advice);
  }

  private StateCounts stateCounts(List<List<Condition>> questions) throws InterruptedException {
    Shared<SliceTask> shared = task;
    List<Range> judged =
        ledger.summaries().stream().map(summary -> summary.judged().range()).toList();
    StateCounts total = new StateCounts(task.get().plan().problem().puzzle(), questions.size());
    run(
            "Looking for a pattern",
            judged.size(),
            range ->
                StateCounts.of(
                    shared.get().referee(), shared.get().order(), range.of(judged), questions))
        .forEach(total::merge);
    return total;
  }

  private List<TestCase> shortestCases() throws InterruptedException {
    Shared<SliceTask> shared = task;
    List<PlacedMismatch> failures = List.copyOf(ledger.tally().simplest());
    long deadline = trialDeadline();
    List<List<TestCase>> parts =
        run(
            "Shortening the cases",
            failures.size(),
            range -> {
              List<TestCase> cases = new ArrayList<>();
              SliceTask remote = shared.get();
              Referee referee = remote.referee();
              try (RunnerPool.Loan loan = RunnerPool.borrow(remote.solverSpec().program(), false)) {
                Experiment experiment = new Experiment(loan.runner(), deadline);
                for (PlacedMismatch failure : range.of(failures)) {
                  cases.add(
                      TestCase.shortest(
                          referee,
                          remote.order(),
                          failure,
                          experiment,
                          remote.solverSpec().timeLimit()));
                }
              }
              return cases;
            });
    return parts.stream().flatMap(List::stream).toList();
  }

  /** A program that gets all edge states right has understood its input and output. */
  private boolean isWorthAdvice() {
    int edges = task.get().order().edges().length;
    return ledger.summaries().stream()
            .anyMatch(summary -> summary.judged().from() < edges && summary.mismatches() > 0)
        || ledger.tally().mismatchesByKind().keySet().equals(Set.of(MismatchKind.NOT_LOWEST));
  }

  private Advice advice() throws InterruptedException {
    Shared<SliceTask> shared = task;
    long[] failing =
        ledger.tally().simplest().stream()
            .mapToLong(failure -> failure.mismatch().state())
            .toArray();
    long deadline = trialDeadline();
    List<Problem> bundled = ProblemFile.BUNDLED.names().stream().map(ProblemFile::load).toList();
    session.progress().begin("Trying other options", 1);
    return session
        .cluster()
        .runOne(
            "Trying other options",
            part -> {
              SliceTask remote = shared.get();
              Problem problem = remote.plan().problem();
              Function<Problem, Distances> distances =
                  other ->
                      other.puzzle().equals(problem.puzzle())
                              && Arrays.equals(other.goals(), problem.goals())
                          ? remote.distances().get()
                          : Algebra.of(other);
              try (RunnerPool.Loan loan = RunnerPool.borrow(remote.solverSpec().program(), false)) {
                return new OptionSearch(
                        remote.referee(),
                        remote.solverSpec(),
                        new Experiment(loan.runner(), deadline),
                        distances)
                    .advise(remote.order().edges(), failing, bundled);
              }
            },
            Advice.class);
  }

  private long trialDeadline() {
    Duration time =
        task.get().plan().scope().budget() == null ? TRIAL_TIME : TRIAL_TIME_ON_A_BUDGET;
    return System.currentTimeMillis() + time.toMillis();
  }

  private <R> List<R> run(String name, int items, Cluster.Task<R> work)
      throws InterruptedException {
    session.progress().begin(name, 1);
    int tasks = Math.min(items, TASKS_PER_CORE * session.cluster().cores());
    return session.cluster().run(name, new Range(0, items).cut(tasks), work);
  }
}
