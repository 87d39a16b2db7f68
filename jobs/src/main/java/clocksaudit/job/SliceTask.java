package clocksaudit.job;

import clocksaudit.audit.Blame;
import clocksaudit.audit.Entrant;
import clocksaudit.audit.Order;
import clocksaudit.audit.Quota;
import clocksaudit.audit.Receipt;
import clocksaudit.audit.Slice;
import clocksaudit.audit.SliceAudit;
import clocksaudit.audit.Tally;
import clocksaudit.audit.Trials;
import clocksaudit.audit.Work;
import clocksaudit.referee.Distances;
import clocksaudit.referee.Referee;
import clocksaudit.runner.Command;
import clocksaudit.solver.Solver;
import clocksaudit.spark.Cluster;
import clocksaudit.spark.Shared;
import clocksaudit.store.Attempt;
import clocksaudit.store.Journal;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** All that an executor needs for one audit, and what it does with a slice. */
record SliceTask(
    Plan plan, Shared<Distances> distances, Order order, Journal journal, List<String> shipped)
    implements Serializable {

  Referee referee() {
    return new Referee(plan.problem(), distances.get());
  }

  /** Solves a slice, judges it and writes its rows. */
  Work judge(Slice slice, Quota quota, boolean cold) throws IOException, InterruptedException {
    try (Attempt attempt = new Attempt(journal, plan.problem().puzzle())) {
      Referee referee = referee();
      if (plan.solver() instanceof Entrant.InProcess inProcess) {
        Solver solver = inProcess.maker().make(plan.problem());
        long start = System.nanoTime();
        return work(
            slice,
            new SliceAudit(referee, order, quota, attempt).run(slice, solver),
            start,
            attempt,
            null);
      }
      try (Trials trials = new Trials(cold ? entrant().cold() : entrant())) {
        // Setting up is not timed, because later slices are sized by the time for each state.
        String version = trials.runner().version();
        long start = System.nanoTime();
        Blame blame = trials.blame(referee, quota, runsToCheck(slice));
        Tally tally =
            new SliceAudit(referee, order, quota, attempt).run(slice, plan.batches(order), blame);
        trials.addCostTo(tally);
        return work(slice, tally, start, attempt, version);
      }
    }
  }

  /**
   * A host is checked on every edge state, and on the first run of slices that lie ever further
   * apart.
   */
  private long runsToCheck(Slice slice) {
    if (slice.from() < order.edges().length) {
      return Long.MAX_VALUE;
    }
    return slice.number() < 4 || Integer.bitCount(slice.number()) == 1 ? 1 : 0;
  }

  private static Work work(
      Slice slice, Tally tally, long start, Attempt attempt, @Nullable String version) {
    long elapsedMs = TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - start);
    Slice judged = new Slice(slice.number(), slice.from(), slice.from() + tally.states());
    return Work.of(
        new Receipt(
            judged, tally.mismatches(), Cluster.executor(), elapsedMs, attempt.name(), version),
        tally);
  }

  /** The program as this executor has it. */
  Entrant.External entrant() {
    Entrant.External entrant = (Entrant.External) plan.solver();
    return entrant.program() instanceof Command command
        ? new Entrant.External(
            command.withShipped(shipped.stream().map(Cluster::shippedFile).toList()),
            entrant.timeLimit(),
            false)
        : entrant;
  }
}
