package clocksaudit.judge;

import static clocksaudit.Fixtures.LIGHTS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import clocksaudit.Fixtures;
import clocksaudit.order.Batches;
import clocksaudit.order.Range;
import clocksaudit.order.Slice;
import clocksaudit.order.StateOrder;
import clocksaudit.problem.Problem;
import clocksaudit.problem.ProblemFile;
import clocksaudit.program.Timing;
import clocksaudit.puzzle.Answer;
import clocksaudit.puzzle.MismatchKind;
import clocksaudit.referee.Distances;
import clocksaudit.referee.Referee;
import clocksaudit.solver.BuiltIn;
import clocksaudit.solver.Solver;
import clocksaudit.tally.Mismatch;
import clocksaudit.tally.PlacedMismatch;
import clocksaudit.tally.StopReason;
import clocksaudit.tally.Tally;
import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class SliceJudgeTest {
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

    SliceJudge audit =
        new SliceJudge(
            Fixtures.referee(LIGHTS),
            Fixtures.everyState(LIGHTS),
            StopLimits.NONE,
            Fixtures.NO_ROWS);
    Solver solver = Fixtures.right(LIGHTS);
    audit.run(new Slice(0, 0, 1000), solver);
    ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    long before = threads.getCurrentThreadAllocatedBytes();
    assertThat(audit.run(new Slice(1, 1000, LIGHTS.states()), solver).states())
        .isEqualTo(LIGHTS.states());
    assertThat(threads.getCurrentThreadAllocatedBytes() - before).isLessThan(8L * LIGHTS.states());
  }

  @Test
  void aProgramIsGivenWholeBatchesAndStartedAgainAfterAFault() throws Exception {
    Referee referee = Fixtures.referee(LIGHTS);
    StateOrder order = Fixtures.everyState(LIGHTS);
    List<Integer> sizes = new ArrayList<>();
    BatchRunner batchRunner =
        (states, limit, stop) -> {
          sizes.add(states.length);
          List<JudgedAnswer> right =
              LongStream.of(states)
                  .takeWhile(state -> state != order.at(12))
                  .mapToObj(state -> new JudgedAnswer(new Answer(), null))
                  .toList();
          return right.size() == states.length
              ? new BatchRunner.Answered(right, Timing.START, false, false)
              : new BatchRunner.Failed(
                  right, Timing.START, JudgedAnswer.ofFault(MismatchKind.CRASHED, null, ""));
        };
    Fixtures.Outcome outcome = new Fixtures.Outcome();
    Tally tally =
        new SliceJudge(referee, order, StopLimits.NONE, outcome)
            .run(
                new Slice(0, 0, 25),
                new Batches(0, 99, 10, 10),
                new NewProcessJudge(batchRunner, Duration.ofSeconds(1)));
    assertThat(outcome.answered).isEqualTo(LongStream.of(order.states(0, 25)).boxed().toList());
    assertThat(tally.states()).isEqualTo(25);
    assertThat(tally.simplest())
        .extracting(PlacedMismatch::position, PlacedMismatch::run)
        .containsExactly(tuple(12L, Range.ofOne(12)));
    assertThat(sizes).containsExactly(10, 10, 1, 6, 7, 5);
  }

  @Test
  void judgesNothingOnceTimeIsUp() throws Exception {
    Fixtures.Outcome outcome = new Fixtures.Outcome();
    new SliceJudge(
            Fixtures.referee(LIGHTS),
            Fixtures.everyState(LIGHTS),
            StopLimits.NONE.withTime(0, 0, StopLimits.UNLIMITED, 0),
            outcome)
        .run(new Slice(0, 0, 100), Fixtures.right(LIGHTS));
    assertThat(outcome.answered).isEmpty();
  }

  @Test
  void stopsForCostlyFailuresAlone() throws Exception {
    Fixtures.Outcome outcome = new Fixtures.Outcome();
    StopLimits limits = StopLimits.onMismatches(100, 3, StopLimits.UNLIMITED);
    List<MismatchKind> kinds =
        List.of(MismatchKind.CRASHED, MismatchKind.TIMED_OUT, MismatchKind.OUT_OF_MEMORY);
    Tally tally =
        new SliceJudge(Fixtures.referee(LIGHTS), Fixtures.everyState(LIGHTS), limits, outcome)
            .run(
                new Slice(0, 0, 100),
                (state, answer) -> answer.setFault(kinds.get(outcome.answered.size() % 3), null));
    assertThat(limits.reachedBy(tally)).isEqualTo(StopReason.COSTLY_FAILURES);
    assertThat(limits.after(tally)).isEqualTo(StopLimits.onMismatches(95, 0, StopLimits.UNLIMITED));
  }
}
