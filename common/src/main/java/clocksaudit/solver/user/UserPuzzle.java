package clocksaudit.solver.user;

import clocksaudit.api.CustomPuzzle;
import clocksaudit.puzzle.GraphPuzzle;
import clocksaudit.puzzle.Puzzle;
import clocksaudit.puzzle.graph.Explorer;
import clocksaudit.puzzle.graph.Graph;
import clocksaudit.text.BadInputException;
import clocksaudit.text.Text;
import clocksaudit.text.UnfinishedException;
import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;

/**
 * Explores a user's puzzle class. Like a solver, the class runs on a thread that is watched, so
 * that it can neither hang the tool nor end it with status 0.
 */
public final class UserPuzzle {
  private static final Duration MAX_TIME_WITHOUT_PROGRESS = Duration.ofMinutes(2);

  private UserPuzzle() {}

  /**
   * The puzzle as data, which no longer needs the class.
   *
   * @param tick is called often, and may throw to stop it
   * @throws BadInputException if the class misbehaves, or the puzzle is past a limit
   */
  public static Puzzle explore(String name, Callable<CustomPuzzle> maker, Runnable tick)
      throws InterruptedException {
    return explore(name, maker, tick, MAX_TIME_WITHOUT_PROGRESS);
  }

  static Puzzle explore(String name, Callable<CustomPuzzle> maker, Runnable tick, Duration patience)
      throws InterruptedException {
    AtomicInteger ticks = new AtomicInteger();
    AtomicReference<ClassRules> started = new AtomicReference<>();
    Runnable progress =
        () -> {
          if (Thread.interrupted()) {
            throw new UnfinishedException(UnfinishedException.STOPPED);
          }
          ticks.incrementAndGet();
          tick.run();
        };
    FutureTask<Puzzle> task =
        new FutureTask<>(
            () -> {
              ClassRules rules = new ClassRules(construct(maker), progress);
              started.set(rules);
              Graph graph = Explorer.explore(rules, progress);
              return new GraphPuzzle(name, rules.cells() / rules.columns(), rules.columns(), graph);
            });
    try (SolverThread thread = new SolverThread()) {
      if (thread.run(task, ticks::get, patience).ending() != SolverThread.Ending.FINISHED) {
        ClassRules rules = started.get();
        throw new BadInputException(
            "The puzzle class made no progress for %s. Its latest call was %s."
                .formatted(
                    Text.duration(patience.toMillis()),
                    rules == null ? "its constructor or starts()" : rules.latestCall()));
      }
      return task.get();
    } catch (ExecutionException e) {
      throw e.getCause() instanceof RuntimeException ours
          ? ours
          : new IllegalStateException(e.getCause());
    }
  }

  private static CustomPuzzle construct(Callable<CustomPuzzle> maker) {
    try {
      return maker.call();
    } catch (Exception | LinkageError e) {
      throw new BadInputException(
          "The puzzle class cannot be constructed: %s.".formatted(GuardedSolver.describe(e)), e);
    }
  }
}
