package clocksaudit.job.plan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import clocksaudit.job.spec.AuditOptions;
import clocksaudit.job.spec.AuditScope;
import clocksaudit.job.spec.SolverSpec;
import clocksaudit.judge.Assignment;
import clocksaudit.judge.AttemptOutput;
import clocksaudit.judge.Scorekeeper;
import clocksaudit.judge.StopLimits;
import clocksaudit.order.Range;
import clocksaudit.order.Slice;
import clocksaudit.order.StateOrder;
import clocksaudit.order.StateSpace;
import clocksaudit.problem.Problem;
import clocksaudit.problem.ProblemFile;
import clocksaudit.program.command.Command;
import clocksaudit.puzzle.Answer;
import clocksaudit.puzzle.MismatchKind;
import clocksaudit.referee.Distances;
import clocksaudit.referee.Referee;
import clocksaudit.referee.algebra.Algebra;
import clocksaudit.solvers.ProgramSolver;
import clocksaudit.store.HadoopFolder;
import clocksaudit.store.Journal;
import clocksaudit.tally.Attempt;
import clocksaudit.tally.Mismatch;
import clocksaudit.tally.PlacedMismatch;
import clocksaudit.tally.Recurrence;
import clocksaudit.tally.StopReason;
import clocksaudit.tally.Tally;
import clocksaudit.tally.TaskResult;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The real planner and rounds, with solvers whose states take a given time on a virtual clock. */
class PlannerTest {
  private static final Problem PROBLEM = ProblemFile.load("poj-1753");
  private static final Distances DISTANCES = Algebra.of(PROBLEM);
  private static final Referee REFEREE = new Referee(PROBLEM, DISTANCES);
  private static final long MINUTE = 60_000;

  /** A state that takes this long is a time-out. */
  private static final long HANG = 10_000;

  @TempDir Path folder;
  private final List<SolverAudit> audits = new ArrayList<>();
  private final ModelCluster cluster = new ModelCluster(2, this::execute);
  private List<LongUnaryOperator> millisByPosition;
  private Duration budget;
  private Integer slices;

  private void audit(List<LongUnaryOperator> solvers) throws Exception {
    millisByPosition = solvers;
    AuditScope scope =
        new AuditScope(
            StopLimits.UNLIMITED,
            budget,
            null,
            StopLimits.UNLIMITED,
            false,
            slices,
            false,
            false,
            0);
    AuditOptions options = new AuditOptions(new StateSpace(PROBLEM), null, scope);
    SolverSpec solver =
        new ProgramSolver(
            Command.of(List.of("true"), folder, null, List.of()), Duration.ZERO, false);
    StateOrder order = options.order(DISTANCES, List.of(solver));
    Journal journal =
        new Journal(HadoopFolder.named(folder.toString(), new Configuration()), false);
    while (audits.size() < solvers.size()) {
      audits.add(new SolverAudit(audits.size(), options, solver, journal, order, REFEREE));
    }
    audits.forEach(SolverAudit::requireEdgeStates);
    new Rounds(Planner.of(scope, audits, budget, 0), cluster, () -> cluster.now)
        .run(
            new Rounds.Listener() {
              @Override
              public TaskResult received(Assignment assignment, TaskResult result) {
                return result;
              }

              @Override
              public void accepted(SolverAudit audit, TaskResult result) {}

              @Override
              public void tick() {}
            });
  }

  private TaskResult execute(Assignment assignment, long start) throws Exception {
    SolverAudit audit = audits.get(assignment.solver());
    Slice slice = assignment.slice();
    long[] now = {start};
    Scorekeeper score =
        new Scorekeeper(
            REFEREE, audit.order(), assignment.limits(), AttemptOutput.NONE, () -> now[0]);
    for (long position = slice.from();
        position < slice.to() && score.goesOn(position);
        position++) {
      long millis = millisByPosition.get(assignment.solver()).applyAsLong(position);
      now[0] += millis;
      long state = audit.order().at(position);
      MismatchKind kind = millis < HANG ? null : MismatchKind.TIMED_OUT;
      Answer answer = kind == null ? new Answer() : Answer.ofFault(kind, null, "");
      if (kind != null) {
        score.addMismatch(
            new PlacedMismatch(
                Mismatch.of(REFEREE, state, kind, answer),
                position,
                Range.ofOne(position),
                Recurrence.FAILS_ALONE),
            answer);
      }
      score.addState(state, REFEREE.distance(state), answer, kind);
    }
    Tally tally = score.tally();
    Slice judged = new Slice(slice.number(), slice.from(), slice.from() + tally.states());
    long millis = now[0] - start;
    return new TaskResult(
        new Attempt(judged, tally.mismatches(), "1", millis, "", null, false), tally, millis, null);
  }

  private List<Long> millisSpent() {
    return audits.stream().map(audit -> audit.pace().totalMillis()).toList();
  }

  private double busyShare(long coreMillis) {
    return (double) millisSpent().stream().mapToLong(Long::longValue).sum() / (double) coreMillis;
  }

  @Test
  void theUsersSlicesAreOneRoundAfterTheEdgeStates() throws Exception {
    slices = 64;
    audit(List.of(position -> 1));
    assertThat(cluster.rounds).hasSize(2);
    assertThat(cluster.rounds.get(1))
        .extracting(task -> task.slice().number())
        .containsExactlyElementsOf(IntStream.range(0, 64).boxed().toList());
    assertThat(audits.get(0).checkCoverage(cluster.now)).isNull();
  }

  @Test
  void aRoundHasManyMoreTasksThanCoresAndTheCoresFinishTogether() throws Exception {
    cluster.coresAt = time -> 20;
    audit(List.of(position -> 20));
    assertThat(cluster.rounds.get(1)).hasSize(160);
    assertThat(busyShare(20 * cluster.now)).isGreaterThan(0.97);
  }

  @Test
  void coresThatJoinDuringATimeBudgetAreKeptBusy() throws Exception {
    budget = Duration.ofMinutes(1);
    cluster.coresAt = time -> time < MINUTE / 2 ? 1 : 17;
    audit(List.of(position -> 50));
    assertThat(busyShare(18 * MINUTE / 2)).isBetween(0.97, 1.01);
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 16})
  void quickAndSlowSolversGetEqualSharesOfTheBudget(int cores) throws Exception {
    budget = Duration.ofMinutes(1);
    cluster.coresAt = time -> cores;
    audit(
        LongStream.of(3, 10, 30, 100, 3, 10, 30, 100)
            .<LongUnaryOperator>mapToObj(millis -> position -> millis)
            .toList());
    assertThat(millisSpent())
        .allSatisfy(spent -> assertThat(spent).isCloseTo(cores * MINUTE / 8, withinPercentage(5)));
  }

  @Test
  void whatOneSolverDoesNotNeedGoesToTheOthers() throws Exception {
    budget = Duration.ofMinutes(1);
    audit(List.of(position -> 0, position -> 10, position -> 10));
    assertThat(audits.get(0).tally().states()).isEqualTo(65_536);
    assertThat(millisSpent().subList(1, 3))
        .allSatisfy(spent -> assertThat(spent).isCloseTo(MINUTE, withinPercentage(5)));
  }

  @ParameterizedTest
  @ValueSource(ints = {2, 16})
  void aSolverThatBeginsToHangLeavesTheOthersMostOfTheirShare(int cores) throws Exception {
    budget = Duration.ofMinutes(1);
    cluster.coresAt = time -> cores;
    audit(List.of(position -> position < 100 ? 10 : HANG, position -> 10, position -> 10));
    assertThat(millisSpent().subList(1, 3)).allMatch(spent -> spent > 0.75 * cores * MINUTE / 3);
  }

  @Test
  void aSolverThatOverrunsTheWholeBudgetLeavesTheOthersHalfTheirShare() throws Exception {
    budget = Duration.ofMinutes(1);
    cluster.coresAt = time -> 1;
    audit(List.of(position -> position == 0 ? 2 * MINUTE : 10, position -> 10, position -> 10));
    assertThat(millisSpent().subList(1, 3))
        .allSatisfy(spent -> assertThat(spent).isCloseTo(MINUTE / 6, withinPercentage(5)));
  }

  @Test
  void aHangHoldsUpOneCoreAndNotTheRound() throws Exception {
    cluster.coresAt = time -> 16;
    LongUnaryOperator hangsNowAndThen = position -> position % 5000 == 0 ? HANG : 5;
    audit(List.of(hangsNowAndThen, hangsNowAndThen, position -> 5, position -> 5));
    assertThat(busyShare(16 * cluster.now)).isGreaterThan(0.95);
  }

  @Test
  void anEarlyStopCancelsThatSolversSlicesAndNoOtherIsLost() throws Exception {
    slices = 500;
    audit(List.of(position -> position < 100 ? 1 : HANG, position -> 1));
    assertThat(audits.get(0).tally().mismatches()).isBetween(20L, 22L);
    assertThat(audits)
        .extracting(audit -> audit.checkCoverage(cluster.now))
        .containsExactly(StopReason.COSTLY_FAILURES, null);
  }
}
