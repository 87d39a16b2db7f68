package clocksaudit.slice;

import static clocksaudit.Fixtures.LIGHTS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import clocksaudit.Fixtures;
import clocksaudit.puzzle.Answer;
import clocksaudit.puzzle.Kind;
import clocksaudit.solver.BuiltIn;
import clocksaudit.solver.Session;
import clocksaudit.solver.Solver;
import clocksaudit.solver.SolverSession;
import clocksaudit.tally.Mismatch;
import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class SliceAuditTest {
  @Test
  void passesARightSolverAndReportsProgressOnTheWay() throws Exception {
    Fixtures.Outcome outcome = Fixtures.audit(LIGHTS, Fixtures.saying(LIGHTS, state -> false, ""));
    assertThat(outcome.mismatches).isEmpty();
    assertThat(outcome.answered).hasSize(LIGHTS.states());
    assertThat(outcome.progress).isSorted().contains(256L, 65_280L);
  }

  @Test
  void aSolverThatThrowsHasCrashedOnThatStateAlone() throws Exception {
    Solver right = BuiltIn.ENUMERATION.solver(LIGHTS);
    Fixtures.Outcome outcome =
        Fixtures.audit(
            LIGHTS,
            new SolverSession(
                (state, answer) -> {
                  right.solve(state, answer);
                  if (state == 40_000) {
                    throw new StackOverflowError("too deep");
                  }
                }));
    assertThat(outcome.mismatches)
        .extracting(Mismatch::state, Mismatch::kind, Mismatch::actual, Mismatch::detail)
        .containsExactly(
            tuple(40_000, Kind.CRASHED, null, "java.lang.StackOverflowError: too deep"));
  }

  @Test
  void runningOutOfMemoryIsOurTroubleAndNoMismatch() {
    Session session =
        new SolverSession(
            (state, answer) -> {
              throw new OutOfMemoryError();
            });
    assertThatThrownBy(() -> Fixtures.audit(LIGHTS, session)).isInstanceOf(OutOfMemoryError.class);
  }

  @Test
  void stopsAtTheMismatchThatIsEnough() throws Exception {
    Fixtures.Outcome outcome =
        Fixtures.audit(
            LIGHTS,
            Fixtures.saying(LIGHTS, state -> state % 100 == 99, ""),
            new Slice(0, 100, 60_000),
            3);
    assertThat(outcome.mismatches).extracting(Mismatch::state).containsExactly(99, 199, 299);
    assertThat(outcome.answered).endsWith(299);
  }

  @Test
  void aPassingStateAllocatesNothing() throws Exception {
    Rows none =
        new Rows() {
          @Override
          public void mismatch(Mismatch mismatch) {}

          @Override
          public void answer(int state, Answer answer) {}
        };
    SliceAudit audit = new SliceAudit(LIGHTS, Fixtures.referee(LIGHTS), 1, none, done -> {});
    Selection selection = Fixtures.everyState(LIGHTS);
    Session session = BuiltIn.ENUMERATION.open(LIGHTS, List.of());
    audit.run(selection, new Slice(0, 0, 1000), session);
    ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    long before = threads.getCurrentThreadAllocatedBytes();
    assertThat(audit.run(selection, new Slice(1, 1000, LIGHTS.states()), session).mismatches())
        .isZero();
    assertThat(threads.getCurrentThreadAllocatedBytes() - before).isLessThan(8L * LIGHTS.states());
  }

  @Test
  void aTrialAnswerIsJudgedButNotCounted() throws Exception {
    List<Boolean> verdicts = new ArrayList<>();
    Session session =
        (states, count, examiner) ->
            Stream.of("", "1")
                .forEach(text -> verdicts.add(examiner.accepts(0, Fixtures.answer(text))));
    assertThat(Fixtures.audit(LIGHTS, session, new Slice(0, 0, 1), 1).tally.states()).isZero();
    assertThat(verdicts).containsExactly(true, false);
  }

  @Test
  void refusesAnAnswerOutOfTurn() {
    Session session = (states, count, examiner) -> examiner.handIn(states[1], new Answer());
    assertThatThrownBy(() -> Fixtures.audit(LIGHTS, session)).hasMessageContaining("out of turn");
  }
}
