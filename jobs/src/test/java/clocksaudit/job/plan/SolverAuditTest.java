package clocksaudit.job.plan;

import static org.assertj.core.api.Assertions.assertThat;

import clocksaudit.job.spec.AuditOptions;
import clocksaudit.job.spec.AuditScope;
import clocksaudit.job.spec.SolverSpec;
import clocksaudit.judge.StopLimits;
import clocksaudit.order.Range;
import clocksaudit.order.Slice;
import clocksaudit.order.StateOrder;
import clocksaudit.order.StateSpace;
import clocksaudit.problem.Problem;
import clocksaudit.problem.ProblemFile;
import clocksaudit.program.command.Command;
import clocksaudit.referee.Referee;
import clocksaudit.referee.algebra.Algebra;
import clocksaudit.solvers.ProgramSolver;
import clocksaudit.store.HadoopFolder;
import clocksaudit.store.Journal;
import clocksaudit.tally.Attempt;
import clocksaudit.tally.Tally;
import clocksaudit.tally.TaskResult;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A batch is judged from its start or not at all, since a bug may need its earlier states. */
class SolverAuditTest {
  private static final Problem PROBLEM = ProblemFile.load("kattis-flipfive");
  private static final Referee REFEREE = new Referee(PROBLEM, Algebra.of(PROBLEM));

  @TempDir Path folder;
  private SolverAudit audit;
  private int edges;

  @BeforeEach
  void startUnderATimeBudget() throws Exception {
    AuditScope scope =
        new AuditScope(
            StopLimits.UNLIMITED,
            Duration.ofMinutes(1),
            null,
            StopLimits.UNLIMITED,
            false,
            null,
            false,
            false,
            0);
    AuditOptions options = new AuditOptions(new StateSpace(PROBLEM), null, scope);
    SolverSpec solver =
        new ProgramSolver(
            Command.of(List.of("true"), folder, null, List.of()), Duration.ZERO, false);
    StateOrder order = options.order(Algebra.of(PROBLEM), List.of(solver));
    Journal journal =
        new Journal(HadoopFolder.named(folder.toString(), new Configuration()), false);
    audit = new SolverAudit(0, options, solver, journal, order, REFEREE);
    edges = order.edges().length;
    audit.restore(passed(0, edges));
  }

  private TaskResult passed(long from, long to) {
    Tally tally = new Tally(PROBLEM.puzzle());
    for (long state : audit.order().states(from, to)) {
      tally.addState(state, REFEREE.distance(state), REFEREE.rightAnswer(state), null);
    }
    return new TaskResult(
        new Attempt(new Slice(0, from, to), 0, "1", 0, "", null, false), tally, 0, null);
  }

  @Test
  void theRestOfABatchThatTheBudgetHasCutIsSkipped() {
    audit.add(passed(edges, edges + 5), 0);
    assertThat(audit.rangesToJudge())
        .containsExactly(new Range(edges + PROBLEM.format().cases(), 512));
  }

  @Test
  void aResumedAuditJudgesThatBatchAgainFromItsStart() {
    audit.restore(passed(edges, edges + 5));
    assertThat(audit.rangesToJudge()).containsExactly(new Range(edges, 512));
  }
}
