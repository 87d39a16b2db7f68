package clocksaudit.judge;

import static clocksaudit.Fixtures.LIGHTS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import clocksaudit.Fixtures;
import clocksaudit.order.Range;
import clocksaudit.order.Slice;
import clocksaudit.problem.Problem;
import clocksaudit.problem.ProblemFile;
import clocksaudit.puzzle.MismatchKind;
import clocksaudit.referee.Distances;
import clocksaudit.solver.BuiltIn;
import clocksaudit.solver.Solver;
import clocksaudit.tally.Mismatch;
import clocksaudit.tally.PlacedMismatch;
import clocksaudit.tally.StopReason;
import clocksaudit.tally.Tally;
import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.util.List;
import org.junit.jupiter.api.Test;

class SolverJudgeTest {
  @Test
  void passesARightSolver() throws Exception {
    Fixtures.audit(LIGHTS, Fixtures.right(LIGHTS)).assertAllPassed();
  }

  @Test
  void aSolverThatThrowsHasCrashedOnThatStateAlone() throws Exception {
    Solver right = Fixtures.right(LIGHTS);
    Fixtures.Outcome outcome =
        Fixtures.audit(
            LIGHTS,
            (state, answer) -> {
              right.solve(state, answer);
              if (state == 40_000) {
                throw new StackOverflowError("too deep");
              }
            });
    assertThat(outcome.mismatches)
        .extracting(Mismatch::state, Mismatch::kind, Mismatch::actual, Mismatch::detail)
        .containsExactly(
            tuple(40_000L, MismatchKind.CRASHED, null, "java.lang.StackOverflowError: too deep"));
  }

  @Test
  void aFailureInThisProcessSharesItsRunWithNoOtherState() throws Exception {
    long state = Fixtures.everyState(LIGHTS).at(500);
    assertThat(
            Fixtures.audit(LIGHTS, Fixtures.saying(LIGHTS, asked -> asked == state, ""))
                .tally
                .simplest())
        .extracting(PlacedMismatch::position, PlacedMismatch::run)
        .containsExactly(tuple(500L, Range.ofOne(500)));
  }

  @Test
  void whereACountIsAskedMovesHaveTheDigestOfTheirCount() throws Exception {
    Problem problem = ProblemFile.load("luogu-p2040");
    Distances distances = Fixtures.distances(problem);
    Tally moves = Fixtures.auditAll(problem, distances, BuiltIn.ENUMERATION.solver(problem));
    Tally counts =
        Fixtures.auditAll(
            problem, distances, (state, answer) -> answer.setCountOnly(distances.of(state)));
    assertThat(List.of(moves.states(), moves.mismatches(), moves.digest()))
        .containsExactly(512L, 0L, counts.digest());
  }

  @Test
  void runningOutOfMemoryIsOurTroubleAndNoMismatch() {
    Solver solver =
        (state, answer) -> {
          throw new OutOfMemoryError();
        };
    assertThatThrownBy(() -> Fixtures.audit(LIGHTS, solver)).isInstanceOf(OutOfMemoryError.class);
  }

  @Test
  void stopsAtTheMismatchThatIsEnough() throws Exception {
    Fixtures.Outcome outcome =
        Fixtures.audit(
            LIGHTS,
            Fixtures.saying(LIGHTS, state -> state % 100 == 99, ""),
            new Slice(0, 100, 60_000),
            3);
    assertThat(outcome.mismatches).extracting(Mismatch::state).containsExactly(99L, 199L, 299L);
    assertThat(outcome.answered).endsWith(299L);
  }

  @Test
  void aPassingStateAllocatesNothing() throws Exception {

    Scorekeeper score = score(StopLimits.NONE, AttemptOutput.NONE);
    Solver solver = Fixtures.right(LIGHTS);
    Fixtures.judge(score, new Slice(0, 0, 1000), solver);
    ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    long before = threads.getCurrentThreadAllocatedBytes();
    assertThat(Fixtures.judge(score, new Slice(1, 1000, LIGHTS.states()), solver).states())
        .isEqualTo(LIGHTS.states());
    assertThat(threads.getCurrentThreadAllocatedBytes() - before).isLessThan(8L * LIGHTS.states());
  }

  private static Scorekeeper score(StopLimits limits, AttemptOutput output) {
    return Fixtures.score(Fixtures.referee(LIGHTS), Fixtures.everyState(LIGHTS), limits, output);
  }

  @Test
  void judgesNothingOnceTimeIsUp() throws Exception {
    Fixtures.Outcome outcome = new Fixtures.Outcome();
    Fixtures.judge(
        score(StopLimits.NONE.withTime(0, 0, StopLimits.UNLIMITED, 0), outcome),
        new Slice(0, 0, 100),
        Fixtures.right(LIGHTS));
    assertThat(outcome.answered).isEmpty();
  }

  @Test
  void stopsForCostlyFailuresAlone() throws Exception {
    Fixtures.Outcome outcome = new Fixtures.Outcome();
    StopLimits limits = StopLimits.onMismatches(100, 3, StopLimits.UNLIMITED);
    List<MismatchKind> kinds =
        List.of(MismatchKind.CRASHED, MismatchKind.TIMED_OUT, MismatchKind.OUT_OF_MEMORY);
    Tally tally =
        Fixtures.judge(
            score(limits, outcome),
            new Slice(0, 0, 100),
            (state, answer) -> answer.setFault(kinds.get(outcome.answered.size() % 3), null));
    assertThat(limits.reachedBy(tally)).isEqualTo(StopReason.COSTLY_FAILURES);
    assertThat(limits.after(tally))
        .extracting("failures.mismatches", "failures.costly", "failures.confirmedTimeOuts")
        .containsExactly(95L, 0L, 3L);
  }
}
