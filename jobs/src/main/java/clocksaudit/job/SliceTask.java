package clocksaudit.job;

import clocksaudit.judge.InstalledProgram;
import clocksaudit.judge.SliceJudge;
import clocksaudit.judge.SolverSpec;
import clocksaudit.judge.StopLimits;
import clocksaudit.order.Slice;
import clocksaudit.order.StateOrder;
import clocksaudit.problem.Problem;
import clocksaudit.program.Command;
import clocksaudit.program.Program;
import clocksaudit.program.Source;
import clocksaudit.referee.Distances;
import clocksaudit.referee.Referee;
import clocksaudit.solver.Solver;
import clocksaudit.solver.user.GuardedSolver;
import clocksaudit.solver.user.SolverClass;
import clocksaudit.solver.user.SolverPool;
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
import org.jspecify.annotations.Nullable;

/** All that an executor needs for one solver, and what it does with a slice. */
record SliceTask(Shared<Common> common, SolverSpec solver, Journal journal)
    implements Serializable {
  /**
   * What all solvers of a job share, which each executor fetches once.
   *
   * @param shipped the names of the files that the user sent with the job
   */
  record Common(
      AuditOptions options, Shared<Distances> distances, StateOrder order, List<String> shipped)
      implements Serializable {}

  Problem problem() {
    return common.get().options().problem();
  }

  Distances distances() {
    return common.get().distances().get();
  }

  Referee referee() {
    return new Referee(problem(), distances());
  }

  StateOrder order() {
    return common.get().order();
  }

  /** Solves a slice, judges it and writes its rows. */
  SliceResult judge(Slice slice, StopLimits limits, boolean warm)
      throws IOException, InterruptedException {
    long taskStart = System.nanoTime();
    Referee referee = referee();
    try (SliceWriter writer = new SliceWriter(journal, problem().puzzle())) {
      SliceJudge judge = new SliceJudge(referee, order(), limits, writer);
      String version = null;
      Obstacle obstacle = null;
      // Setting up is timed apart, because later slices are sized by the time for each state.
      long start = taskStart;
      if (solver instanceof SolverSpec.InProcess inProcess) {
        Solver made = inProcess.factory().make(problem());
        start = System.nanoTime();
        judge.run(slice, made);
      } else if (solver instanceof SolverSpec.JavaClass javaClass) {
        version = javaClass.type().classPath().sha256();
        obstacle = judgeClass(javaClass, judge, slice);
      } else {
        try (InstalledProgram installed =
            new InstalledProgram(warm ? external() : external().cold(), referee)) {
          version = installed.runner().version();
          start = System.nanoTime();
          installed.addUsageTo(
              judge.run(
                  slice,
                  common.get().options().batches(order(), solver),
                  installed.judge(runsToRepeat(slice))));
          obstacle = judge.obstacle();
        } catch (BadInputException e) {
          obstacle = new Obstacle(Obstacle.Cause.CANNOT_START, String.valueOf(e.getMessage()));
        }
      }
      Tally tally = judge.tally();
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

  private @Nullable Obstacle judgeClass(SolverSpec.JavaClass spec, SliceJudge judge, Slice slice)
      throws IOException, InterruptedException {
    SolverClass type =
        spec.id().getMostSignificantBits() == Program.HERE
            ? spec.type()
            : spec.type().withJars(jar -> Cluster.shippedFile(new File(jar).getName()));
    GuardedSolver guarded =
        SolverPool.borrow(
            spec.id(),
            () -> new GuardedSolver(problem().puzzle(), type::newInstance, spec.timeLimit()));
    try {
      judge.run(slice, guarded);
      return judge.obstacle();
    } catch (BadInputException e) {
      return new Obstacle(Obstacle.Cause.CANNOT_START, String.valueOf(e.getMessage()));
    } finally {
      SolverPool.giveBack(spec.id(), guarded);
    }
  }

  private static long millisSince(long nanos) {
    return TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - nanos);
  }

  /**
   * A warm host is checked on every edge state, and on the first run of slices 1, 2, 3, 4, 8, 16
   * and so on.
   */
  private long runsToRepeat(Slice slice) {
    if (slice.from() < order().edges().length) {
      return Long.MAX_VALUE;
    }
    return slice.number() < 4 || Integer.bitCount(slice.number()) == 1 ? 1 : 0;
  }

  /** The program as this executor has it. */
  SolverSpec.External external() {
    SolverSpec.External external = (SolverSpec.External) solver;
    Program program = external.program();
    if (program instanceof Command command) {
      program =
          command.withShipped(common.get().shipped().stream().map(Cluster::shippedFile).toList());
    } else if (program instanceof Source source && !source.isAtHome()) {
      program = source.withArchive(Cluster.shippedFile(new File(source.archive()).getName()));
    }
    return new SolverSpec.External(program, external.timeLimit(), external.warm());
  }
}
