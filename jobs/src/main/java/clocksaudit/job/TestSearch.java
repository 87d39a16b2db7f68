package clocksaudit.job;

import static java.util.stream.Collectors.joining;

import clocksaudit.analysis.TestCandidates;
import clocksaudit.judge.Batch;
import clocksaudit.judge.BatchJudge;
import clocksaudit.judge.InstalledProgram;
import clocksaudit.judge.JudgedAnswer;
import clocksaudit.order.Range;
import clocksaudit.referee.Referee;
import clocksaudit.report.Grades;
import clocksaudit.report.TestCaseRow;
import clocksaudit.spark.Cluster;
import clocksaudit.text.BadInputException;
import clocksaudit.text.Text;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Finds the fewest tests that catch the solvers that failed, and runs each to see what it catches.
 */
final class TestSearch {
  private static final int MAX_ROUNDS = 8;

  private final Cluster cluster;
  private final Progress progress;
  private final List<ScheduledSolver> failed;
  private final Referee referee;
  private final TestCandidates candidates;

  TestSearch(Cluster cluster, Progress progress, List<SolverOutcome.Reported> outcomes)
      throws IOException {
    this.cluster = cluster;
    this.progress = progress;
    this.failed = outcomes.stream().map(SolverOutcome.Reported::solver).toList();
    referee = failed.get(0).task().referee();
    List<long[]> failing = new ArrayList<>();
    for (ScheduledSolver solver : failed) {
      failing.add(solver.audit().journal().failedStates(solver.audit().ledger().summaries()));
    }
    candidates = new TestCandidates(referee, failing);
    for (int solver = 0; solver < outcomes.size(); solver++) {
      for (TestCaseRow row : outcomes.get(solver).report().cases()) {
        candidates.add(solver, row.test());
      }
    }
  }

  List<Grades.Test> run() throws InterruptedException {
    // What a trial shows can change the best choice, so it is made again until all of it has been
    // tried.
    for (int round = 0; round < MAX_ROUNDS && tryNew(candidates.choose(false)); round++) {
      cluster.interruption().check();
    }
    tryNew(candidates.packed(candidates.choose(true)));
    List<List<Long>> inputs = candidates.choose(true);
    String name = "%0" + Math.max(2, Integer.toString(inputs.size()).length()) + "d";
    List<Grades.Test> tests = new ArrayList<>();
    for (List<Long> input : inputs) {
      long[] states = input.stream().mapToLong(Long::longValue).toArray();
      tests.add(
          new Grades.Test(
              name.formatted(tests.size() + 1),
              referee.problem().format().input(states),
              referee.rightOutput(states),
              candidates.caughtBy(input).stream()
                  .mapToObj(solver -> Text.printable(failed.get(solver).label()))
                  .collect(joining("\n"))));
    }
    return tests;
  }

  /** Runs every failed solver on those of the inputs that are new. False if none is. */
  private boolean tryNew(List<List<Long>> all) throws InterruptedException {
    List<List<Long>> inputs = all.stream().filter(input -> !candidates.isTried(input)).toList();
    if (inputs.isEmpty()) {
      return false;
    }
    List<SliceTask> tasks = failed.stream().map(ScheduledSolver::task).toList();
    progress.begin("Trying tests", 1);
    List<long[]> failures =
        cluster.run(
            "Trying tests",
            new Range(0, tasks.size()).cut(tasks.size()),
            part -> failures(tasks.get((int) part.from()), inputs));
    for (int i = 0; i < inputs.size(); i++) {
      int input = i;
      BitSet caught = new BitSet();
      IntStream.range(0, failures.size())
          .filter(solver -> BitSet.valueOf(failures.get(solver)).get(input))
          .forEach(caught::set);
      candidates.setTried(inputs.get(i), caught);
    }
    return true;
  }

  /** A bit for each input that the solver fails, in new processes. */
  private static long[] failures(SliceTask task, List<List<Long>> inputs)
      throws IOException, InterruptedException {
    BitSet failures = new BitSet();
    try (InstalledProgram installed =
        new InstalledProgram(task.external().cold(), task.referee())) {
      BatchJudge judge = installed.judge(0);
      for (int i = 0; i < inputs.size(); i++) {
        long[] states = inputs.get(i).stream().mapToLong(Long::longValue).toArray();
        failures.set(
            i,
            judge.judge(Batch.of(states)).judgedAnswers().stream().anyMatch(JudgedAnswer::isWrong));
      }
    } catch (BadInputException ignored) {
      // A solver that cannot start is caught by no test, and the others still are.
    }
    return failures.toLongArray();
  }
}
