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
import clocksaudit.report.Report;
import clocksaudit.report.TestCaseRow;
import clocksaudit.spark.Shared;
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

  private final Session session;
  private final List<Audit> failed;
  private final Referee referee;
  private final TestCandidates candidates;

  TestSearch(Session session, List<Audit> failed, List<Report> reports) throws IOException {
    this.session = session;
    this.failed = failed;
    referee = failed.get(0).task().get().referee();
    List<long[]> failing = new ArrayList<>();
    for (Audit audit : failed) {
      failing.add(audit.solver().journal().failedStates(audit.solver().ledger().summaries()));
    }
    candidates = new TestCandidates(referee, failing);
    for (int solver = 0; solver < reports.size(); solver++) {
      for (TestCaseRow row : reports.get(solver).cases()) {
        candidates.add(solver, row.test());
      }
    }
  }

  List<Grades.Test> run() throws InterruptedException {
    // What a trial shows can change the best choice, so it is made again until all of it has been
    // tried.
    for (int round = 0; round < MAX_ROUNDS && tryNew(candidates.choose(false)); round++) {
      session.cluster().interruption().check();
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
    List<Shared<SliceTask>> tasks = failed.stream().map(Audit::task).toList();
    session.progress().begin("Trying tests", 1);
    List<long[]> failures =
        session
            .cluster()
            .run(
                "Trying tests",
                new Range(0, tasks.size()).cut(tasks.size()),
                part -> failures(tasks.get((int) part.from()).get(), inputs));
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
        new InstalledProgram(task.solverSpec().cold(), task.referee())) {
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
