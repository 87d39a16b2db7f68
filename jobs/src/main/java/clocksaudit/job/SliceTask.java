package clocksaudit.job;

import clocksaudit.audit.Entrant;
import clocksaudit.audit.Obstacle;
import clocksaudit.audit.Order;
import clocksaudit.audit.Quota;
import clocksaudit.audit.Receipt;
import clocksaudit.audit.Slice;
import clocksaudit.audit.SliceAudit;
import clocksaudit.audit.SliceResult;
import clocksaudit.audit.Tally;
import clocksaudit.audit.Trials;
import clocksaudit.message.BadInputException;
import clocksaudit.referee.Distances;
import clocksaudit.referee.Referee;
import clocksaudit.runner.Command;
import clocksaudit.runner.Program;
import clocksaudit.runner.Source;
import clocksaudit.solver.Solver;
import clocksaudit.spark.Cluster;
import clocksaudit.spark.Shared;
import clocksaudit.store.Attempt;
import clocksaudit.store.Journal;
import java.io.File;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** All that an executor needs for one solver, and what it does with a slice. */
record SliceTask(
    Plan plan,
    Shared<Distances> distances,
    Shared<Order> sharedOrder,
    Journal journal,
    List<String> shipped)
    implements Serializable {
  Referee referee() {
    return new Referee(plan.problem(), distances.get());
  }

  Order order() {
    return sharedOrder.get();
  }

  /** Solves a slice, judges it and writes its rows. */
  SliceResult judge(Slice slice, Quota quota, boolean hosted)
      throws IOException, InterruptedException {
    long taskStart = System.nanoTime();
    Referee referee = referee();
    try (Attempt attempt = new Attempt(journal, plan.problem().puzzle())) {
      SliceAudit audit = new SliceAudit(referee, order(), quota, attempt);
      String version = null;
      Obstacle obstacle = null;
      // Setting up is timed apart, because later slices are sized by the time for each state.
      long start = taskStart;
      if (plan.solver() instanceof Entrant.InProcess inProcess) {
        Solver solver = inProcess.maker().make(plan.problem());
        start = System.nanoTime();
        audit.run(slice, solver);
      } else {
        try (Trials trials = new Trials(hosted ? entrant() : entrant().cold(), referee)) {
          version = trials.runner().version();
          start = System.nanoTime();
          trials.addCostTo(
              audit.run(slice, plan.batches(order()), trials.judge(runsToRepeat(slice))));
          obstacle = audit.obstacle();
        } catch (BadInputException e) {
          obstacle = new Obstacle(Obstacle.Cause.CANNOT_START, String.valueOf(e.getMessage()));
        }
      }
      Tally tally = audit.tally();
      Slice judged = new Slice(slice.number(), slice.from(), slice.from() + tally.states());
      return new SliceResult(
          new Receipt(
              judged,
              tally.mismatches(),
              Cluster.executor(),
              millisSince(start),
              attempt.name(),
              version,
              hosted),
          tally,
          millisSince(taskStart),
          obstacle);
    }
  }

  private static long millisSince(long nanos) {
    return TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - nanos);
  }

  /** A warm host is checked on every edge state, and on the first run of ever fewer slices. */
  private long runsToRepeat(Slice slice) {
    if (slice.from() < order().edges().length) {
      return Long.MAX_VALUE;
    }
    return slice.number() < 4 || Integer.bitCount(slice.number()) == 1 ? 1 : 0;
  }

  /** The program as this executor has it. */
  Entrant.External entrant() {
    Entrant.External entrant = (Entrant.External) plan.solver();
    Program program = entrant.program();
    if (program instanceof Command command) {
      program = command.withShipped(shipped.stream().map(Cluster::shippedFile).toList());
    } else if (program instanceof Source source && !source.isAtHome()) {
      program = source.withArchive(Cluster.shippedFile(new File(source.archive()).getName()));
    }
    return new Entrant.External(program, entrant.timeLimit(), entrant.hosted());
  }
}
