package clocksaudit.job;

import clocksaudit.judge.Assignment;
import clocksaudit.judge.Scorekeeper;
import clocksaudit.judge.SolverJudge;
import clocksaudit.order.Slice;
import clocksaudit.program.RunnerPool;
import clocksaudit.program.judge.ProgramJudge;
import clocksaudit.program.launch.ProcessRunner;
import clocksaudit.program.solverclass.SolverClass;
import clocksaudit.program.solverclass.SolverPool;
import clocksaudit.puzzle.MismatchKind;
import clocksaudit.solver.Solver;
import clocksaudit.solver.user.ExitGuard;
import clocksaudit.solver.user.GuardedSolver;
import clocksaudit.spark.Cluster;
import clocksaudit.spark.ShutdownDelay;
import clocksaudit.store.AttemptWriter;
import clocksaudit.store.Journal;
import clocksaudit.tally.Attempt;
import clocksaudit.tally.Obstacle;
import clocksaudit.tally.Tally;
import clocksaudit.tally.TaskResult;
import clocksaudit.text.BadInputException;
import clocksaudit.text.UnfinishedException;
import java.io.IOException;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * What an executor does with one slice: it solves the states, judges them and writes their rows.
 */
final class JudgeTask {
  private final JobContext context;
  private final Assignment assignment;
  private final AttemptWriter writer;
  private final Scorekeeper score;

  /** When the solver was ready. Setting up is timed apart, since slices are sized by their pace. */
  private long readyAt = System.nanoTime();

  private @Nullable String version;

  private JudgeTask(JobContext context, Assignment assignment, AttemptWriter writer) {
    this.context = context;
    this.assignment = assignment;
    this.writer = writer;
    score =
        new Scorekeeper(
            context.referee(),
            context.order(),
            assignment.limits(),
            writer,
            System::currentTimeMillis);
  }

  static TaskResult run(JobContext context, Assignment assignment)
      throws IOException, InterruptedException {
    long start = System.nanoTime();
    Slice slice = assignment.slice();
    Journal journal = context.journals().get(assignment.solver());
    try (AttemptWriter writer = new AttemptWriter(journal, context.problem().puzzle())) {
      JudgeTask task = new JudgeTask(context, assignment, writer);
      // A task that starts after the deadline returns at once, without setting its solver up.
      Obstacle obstacle = task.score.goesOn(slice.from()) ? task.judgeSolver() : null;
      obstacle = task.executorExitObstacle().orElse(obstacle);
      Tally tally = task.score.tally();
      Attempt attempt =
          new Attempt(
              new Slice(slice.number(), slice.from(), slice.from() + tally.states()),
              tally.mismatches(),
              Cluster.executor(),
              millisSince(task.readyAt),
              writer.name(),
              task.version,
              assignment.provisional());
      return new TaskResult(attempt, tally, millisSince(start), obstacle);
    }
  }

  /** Returns what ended the slice early, other than its limits. */
  private @Nullable Obstacle judgeSolver() throws IOException, InterruptedException {
    SolverSpec solver = context.solvers().get(assignment.solver());
    try {
      if (solver instanceof SolverSpec.InProcess builtIn) {
        Solver made = builtIn.factory().make(context.problem());
        readyAt = System.nanoTime();
        new SolverJudge(score, made).judge(assignment.slice());
      } else if (solver instanceof SolverSpec.JavaClass javaClass) {
        judgeClass(javaClass);
      } else {
        judgeProgram(SolverFiles.program(context, assignment.solver()));
      }
      return score.obstacle();
    } catch (BadInputException e) {
      return new Obstacle(Obstacle.Cause.CANNOT_START, Cluster.withMachine(e.getMessage()));
    }
  }

  @SuppressWarnings("try")
  private void judgeClass(SolverSpec.JavaClass spec) throws IOException, InterruptedException {
    version = spec.type().classPath().sha256();
    SolverPool.obstacle(spec.id()).ifPresent(score::stop);
    SolverClass type = SolverFiles.withLocalJars(spec);
    GuardedSolver guarded =
        SolverPool.borrow(
            spec.id(),
            () -> new GuardedSolver(context.problem(), type::newInstance, spec.timeLimit()));
    try (ShutdownDelay delay = new ShutdownDelay()) {
      new SolverJudge(score, guarded, context.sharesHeap()).judge(assignment.slice());
    } catch (BadInputException e) {
      if (!context.sharesHeap() || !GuardedSolver.isOutOfMemory(e)) {
        throw e;
      }
      score.stop(Obstacle.sharedHeapFull("while it was being constructed"));
    } finally {
      Optional.ofNullable(score.obstacle()).ifPresent(cause -> SolverPool.stop(spec.id(), cause));
      SolverPool.giveBack(spec.id(), guarded);
    }
  }

  /** Whether a Java class has caused this JVM to end, which explains whatever else went wrong. */
  private Optional<Obstacle> executorExitObstacle() {
    if (ExitGuard.exit() == ExitGuard.Exit.BY_SOLVER) {
      return Optional.of(
          new Obstacle(Obstacle.Cause.ENDS_EXECUTOR, Cluster.withMachine(ExitGuard.MESSAGE)));
    }
    // YARN has an executor's JVM send itself a signal at the first OutOfMemoryError.
    boolean endedForMemory =
        ExitGuard.exit() == ExitGuard.Exit.NOT_BY_SOLVER
            && score.tally().kinds().containsKey(MismatchKind.OUT_OF_MEMORY);
    return endedForMemory
        ? Optional.of(new Obstacle(Obstacle.Cause.ENDS_EXECUTOR, "The solver ran out of memory."))
        : Optional.empty();
  }

  private void judgeProgram(SolverSpec.External program) throws IOException, InterruptedException {
    try (RunnerPool.Loan cold = RunnerPool.borrow(program.program(), false);
        RunnerPool.Loan warm =
            assignment.provisional() ? RunnerPool.borrow(program.program(), true) : null) {
      version = cold.runner().version();
      readyAt = System.nanoTime();
      try {
        new ProgramJudge(
                score, program.timeLimit(), cold.runner(), warm == null ? null : warm.runner())
            .judge(assignment.slice(), context.options().batches(context.order(), program));
      } finally {
        checkUnchanged(cold.runner());
      }
    }
  }

  /**
   * If the program's files have changed during the slice, that may be why it failed, so no failure
   * counts.
   */
  private void checkUnchanged(ProcessRunner runner) throws IOException, InterruptedException {
    try {
      version = runner.version();
    } catch (UnfinishedException e) {
      writer.withdrawEvidence();
      throw e;
    }
  }

  private static long millisSince(long nanos) {
    return TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - nanos);
  }
}
