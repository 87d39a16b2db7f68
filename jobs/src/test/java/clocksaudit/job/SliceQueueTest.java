package clocksaudit.job;

import static org.assertj.core.api.Assertions.assertThat;

import clocksaudit.judge.SolverSpec;
import clocksaudit.judge.StopLimits;
import clocksaudit.order.Slice;
import clocksaudit.order.StateOrder;
import clocksaudit.order.StateSpace;
import clocksaudit.problem.Problem;
import clocksaudit.problem.ProblemFile;
import clocksaudit.referee.Distances;
import clocksaudit.referee.Referee;
import clocksaudit.referee.algebra.Algebra;
import clocksaudit.solver.BuiltIn;
import clocksaudit.store.Folder;
import clocksaudit.store.Journal;
import clocksaudit.tally.SliceResult;
import clocksaudit.tally.SliceSummary;
import clocksaudit.tally.Tally;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SliceQueueTest {
  private static final int SOLVERS = 10;

  @TempDir Path folder;

  private final List<SolverAudit> audits = new ArrayList<>();
  private long now;

  private SliceQueue queue(int cores, Duration budget) throws IOException {
    Problem problem = ProblemFile.load("poj-1222");
    Distances distances = Algebra.of(problem);
    AuditScope scope =
        new AuditScope(
            StopLimits.UNLIMITED, budget, null, StopLimits.UNLIMITED, false, null, false, false);
    AuditOptions options = new AuditOptions(new StateSpace(problem), null, scope);
    SolverSpec solver = SolverSpec.of(BuiltIn.ENUMERATION);
    StateOrder order = options.order(distances, List.of(solver));
    Journal journal = new Journal(Folder.named(folder.toString(), new Configuration()), false);
    while (audits.size() < SOLVERS) {
      audits.add(
          new SolverAudit(options, solver, order, new Referee(problem, distances), journal, cores));
    }
    return new SliceQueue(audits, cores, budget, () -> now);
  }

  @Test
  void aLargeClusterGetsSlicesOfAllSolversAtOnce() throws IOException {
    SliceQueue queue = queue(200, null);
    List<SliceQueue.Assignment> ready =
        Stream.generate(queue::next).takeWhile(Optional::isPresent).map(Optional::get).toList();
    assertThat(ready)
        .hasSizeGreaterThan(200)
        .extracting(SliceQueue.Assignment::audit)
        .hasSameElementsAs(audits);
  }

  /**
   * Lets each slice use its time, or for the first solver this much if that is more, and judge
   * nothing.
   */
  private void useUp(SliceQueue queue, long firstSolversMillis) {
    for (Optional<SliceQueue.Assignment> next = queue.next();
        next.isPresent();
        next = queue.next()) {
      SliceQueue.Assignment given = next.get();
      long millis =
          Math.max(
              Math.min(given.limits().millis(), 4000),
              given.audit() == audits.get(0) ? firstSolversMillis : 0);
      now += millis;
      Slice none = new Slice(0, given.slice().from(), given.slice().from());
      SliceSummary summary = new SliceSummary(none, 0, "", millis, "", null, false);
      queue.finished(
          given,
          new SliceResult(
              summary, new Tally(given.audit().options().problem().puzzle()), millis, null));
    }
  }

  @Test
  void eachSolverGetsAnEqualShareOfTheBudget() throws IOException {
    useUp(queue(1, Duration.ofSeconds(60)), 0);
    assertThat(audits).allSatisfy(audit -> assertThat(audit.spentMillis()).isBetween(5900L, 6100L));
  }

  @Test
  void aSolverThatOverrunsTheWholeBudgetLeavesTheOthersHalfTheirShare() throws IOException {
    useUp(queue(1, Duration.ofSeconds(60)), 100_000);
    assertThat(audits.subList(1, SOLVERS))
        .allSatisfy(audit -> assertThat(audit.spentMillis()).isBetween(2900L, 3100L));
  }
}
