package clocksaudit.grade;

import static java.util.stream.Collectors.joining;

import clocksaudit.job.SolverOutcome;
import clocksaudit.job.plan.SolverAudit;
import clocksaudit.job.spec.JobContext;
import clocksaudit.judge.AttemptOutput;
import clocksaudit.judge.Scorekeeper;
import clocksaudit.judge.StopLimits;
import clocksaudit.order.Batches;
import clocksaudit.order.Slice;
import clocksaudit.order.StateOrder;
import clocksaudit.program.RunnerPool;
import clocksaudit.program.judge.ProgramJudge;
import clocksaudit.program.trial.TestCandidates;
import clocksaudit.referee.Referee;
import clocksaudit.solvers.ProgramSolver;
import clocksaudit.spark.Cluster;
import clocksaudit.spark.Shared;
import clocksaudit.text.BadInputException;
import clocksaudit.text.Text;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Finds the fewest tests that catch the solvers that failed, and runs each to see what it catches.
 */
final class TestSearch {
  private static final int MAX_ROUNDS = 8;

  private final Cluster cluster;
  private final Shared<JobContext> context;
  private final List<SolverAudit> failed;
  private final Referee referee;
  private final TestCandidates candidates;

  TestSearch(Cluster cluster, Shared<JobContext> context, List<SolverOutcome.Reported> outcomes)
      throws InterruptedException {
    this.cluster = cluster;
    this.context = context;
    failed = outcomes.stream().map(SolverOutcome.Reported::audit).toList();
    referee = context.get().referee();
    Map<Long, BitSet> failing = new HashMap<>();
    cluster.run(
        "Choosing tests",
        FailureBlock.of(failed),
        block -> block.candidates(context.get()),
        (block, found) -> {
          failing.putAll(found);
          failing.keySet().retainAll(TestCandidates.worthKeeping(referee, failing).keySet());
        });
    candidates = new TestCandidates(referee, failing);
    for (SolverOutcome.Reported outcome : outcomes) {
      outcome.report().cases().forEach(row -> candidates.add(outcome.audit().index(), row.test()));
    }
  }

  List<Grades.Test> run() throws InterruptedException {
    // Running a test can change which tests are best, so it chooses again until every chosen test
    // has been run.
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
              String.format(Locale.ROOT, name, tests.size() + 1),
              referee.problem().format().input(states),
              referee.rightOutput(states),
              candidates.caughtBy(input).stream()
                  .mapToObj(solver -> Text.printable(context.get().solvers().get(solver).label()))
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
    Shared<JobContext> remote = context;
    List<BitSet> caught = Stream.generate(BitSet::new).limit(inputs.size()).toList();
    cluster.run(
        "Trying tests",
        failed.stream().map(SolverAudit::index).toList(),
        solver -> failures(remote.get(), solver, inputs),
        (solver, failures) -> failures.stream().forEach(input -> caught.get(input).set(solver)));
    for (int i = 0; i < inputs.size(); i++) {
      candidates.setTried(inputs.get(i), caught.get(i));
    }
    return true;
  }

  /** A bit for each input that the solver fails, in new processes. */
  private static BitSet failures(JobContext context, int solver, List<List<Long>> inputs)
      throws IOException, InterruptedException {
    BitSet failures = new BitSet();
    ProgramSolver program = (ProgramSolver) context.solvers().get(solver);
    StopLimits limits = StopLimits.onMismatches(1, StopLimits.UNLIMITED, StopLimits.UNLIMITED);
    try (RunnerPool.Loan loan = RunnerPool.borrow(program.onThisMachine(context, solver), false)) {
      for (int i = 0; i < inputs.size(); i++) {
        StateOrder order =
            StateOrder.of(inputs.get(i).stream().mapToLong(Long::longValue).toArray());
        int size = inputs.get(i).size();
        Scorekeeper score =
            new Scorekeeper(
                context.referee(), order, limits, AttemptOutput.NONE, System::currentTimeMillis);
        new ProgramJudge(score, program.timeLimit(), loan.runner(), null)
            .judge(new Slice(0, 0, size), new Batches(0, size, size, size));
        failures.set(i, score.tally().mismatches() > 0);
      }
    } catch (BadInputException ignored) {
      // A solver that cannot start is caught by no test, and the others still are.
    }
    return failures;
  }
}
