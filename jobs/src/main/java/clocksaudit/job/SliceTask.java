package clocksaudit.job;

import clocksaudit.judge.InstalledProgram;
import clocksaudit.judge.SliceJudge;
import clocksaudit.judge.SolverSpec;
import clocksaudit.judge.StopLimits;
import clocksaudit.order.Slice;
import clocksaudit.order.StateOrder;
import clocksaudit.program.Command;
import clocksaudit.program.Program;
import clocksaudit.program.Source;
import clocksaudit.referee.Distances;
import clocksaudit.referee.Referee;
import clocksaudit.solver.Solver;
import clocksaudit.spark.Cluster;
import clocksaudit.spark.Shared;
import clocksaudit.store.Journal;
import clocksaudit.store.SliceWriter;
import clocksaudit.tally.Obstacle;
import clocksaudit.tally.SliceResult;
import clocksaudit.tally.SliceSummary;
import clocksaudit.tally.Tally;
import clocksaudit.text.BadInputException;
import java.io.File;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** All that an executor needs for one solver, and what it does with a slice. */
record SliceTask(
    AuditOptions plan,
    Shared<Distances> distances,
    Shared<StateOrder> sharedOrder,
    Journal journal,
    List<String> shipped)
    implements Serializable {
  Referee referee() {
    return new Referee(plan.problem(), distances.get());
  }

  StateOrder order() {
    return sharedOrder.get();
  }

  /** Solves a slice, judges it and writes its rows. */
  SliceResult judge(Slice slice, StopLimits limits, boolean warm)
      throws IOException, InterruptedException {
    long taskStart = System.nanoTime();
    Referee referee = referee();
    try (SliceWriter writer = new SliceWriter(journal, plan.problem().puzzle())) {
      SliceJudge audit = new SliceJudge(referee, order(), limits, writer);
      String version = null;
      Obstacle obstacle = null;
      // Setting up is timed apart, because later slices are sized by the time for each state.
      long start = taskStart;
      if (plan.solver() instanceof SolverSpec.InProcess inProcess) {
        Solver solver = inProcess.factory().make(plan.problem());
        start = System.nanoTime();
        audit.run(slice, solver);
      } else {
        try (InstalledProgram installed =
            new InstalledProgram(warm ? solverSpec() : solverSpec().cold(), referee)) {
          version = installed.runner().version();
          start = System.nanoTime();
          installed.addUsageTo(
              audit.run(slice, plan.batches(order()), installed.judge(runsToRepeat(slice))));
          obstacle = audit.obstacle();
        } catch (BadInputException e) {
          obstacle = new Obstacle(Obstacle.Cause.CANNOT_START, String.valueOf(e.getMessage()));
        }
      }
      Tally tally = audit.tally();
      Slice judged = new Slice(slice.number(), slice.from(), slice.from() + tally.states());
      return new SliceResult(
          new SliceSummary(
              judged,
              tally.mismatches(),
              Cluster.executor(),
              millisSince(start),
              writer.name(),
              version,
              warm),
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
  SolverSpec.External solverSpec() {
    SolverSpec.External solverSpec = (SolverSpec.External) plan.solver();
    Program program = solverSpec.program();
    if (program instanceof Command command) {
      program = command.withShipped(shipped.stream().map(Cluster::shippedFile).toList());
    } else if (program instanceof Source source && !source.isAtHome()) {
      program = source.withArchive(Cluster.shippedFile(new File(source.archive()).getName()));
    }
    return new SolverSpec.External(program, solverSpec.timeLimit(), solverSpec.warm());
  }
}
