package clocksaudit.api;

import clocksaudit.judge.StopLimits;
import clocksaudit.order.StateSpace;
import clocksaudit.problem.Problem;
import clocksaudit.problem.ProblemFile;
import clocksaudit.problem.Rules;
import clocksaudit.puzzle.PuzzleFile;
import clocksaudit.solver.user.ExitGuard;
import clocksaudit.solver.user.UserFunction;
import clocksaudit.solver.user.UserPuzzle;
import clocksaudit.text.BadInputException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Checks a solver on every state of a puzzle, in this JVM.
 *
 * <pre>{@code
 * ClocksAudit.puzzle("clocks").assertMoves(Mine::solve);
 * ClocksAudit.problem("poj-1753").sample(10_000).assertCounts(Mine::fewest);
 * }</pre>
 *
 * <p>The solver is given the board's faces in reading order, in a new array each time. It is called
 * from one thread, which is not the caller's, so it may keep state in static fields. After a
 * time-out it is not called again. An audit is immutable, and writes no files.
 */
public final class ClocksAudit {
  private final Problem problem;
  private final long sample;
  private final Duration timeLimit;

  /**
   * What a solver that passed was checked on. The lengths are those of its answers to the solvable
   * states.
   *
   * @param statesChecked how many states it was asked
   * @param statesTotal how many states the problem has
   * @param minLength the fewest moves in an answer
   * @param maxLength the most moves in an answer
   * @param meanLength the mean number of moves
   * @param digest a hash of every state with its answer, the same as in a report of the Spark job
   */
  public record Result(
      long statesChecked,
      long statesTotal,
      int minLength,
      int maxLength,
      double meanLength,
      String digest) {}

  private ClocksAudit(Problem problem, long sample, Duration timeLimit) {
    this.problem = problem;
    this.sample = sample;
    this.timeLimit = timeLimit;
  }

  /**
   * Audits a bundled puzzle, such as "clocks" or "lights-out-5x5".
   *
   * @throws IllegalArgumentException if there is none of that name
   */
  public static ClocksAudit puzzle(String name) {
    return of(() -> Problem.of(PuzzleFile.load(name)).forUsersSolver());
  }

  /**
   * Audits the puzzle in a TOML file.
   *
   * @throws IllegalArgumentException if the file is missing or wrong
   */
  public static ClocksAudit puzzle(Path file) {
    return puzzle(file.toAbsolutePath().toString());
  }

  /**
   * Audits a puzzle that is written as a class. It is explored now, once. Any shortest answer is
   * right.
   *
   * @throws IllegalArgumentException if the class misbehaves, or the puzzle is past a limit
   */
  @SuppressWarnings("try")
  public static ClocksAudit puzzle(CustomPuzzle puzzle) {
    return of(
        () -> {
          try (ExitGuard guard = new ExitGuard()) {
            return Problem.of(
                    UserPuzzle.explore(puzzle.getClass().getName(), () -> puzzle, () -> {}))
                .forUsersSolver();
          } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException(
                "The audit was interrupted, so there is no verdict.", e);
          }
        });
  }

  /**
   * Audits a bundled problem, such as "poj-1753". Its rules apply, and so do its symbols if they
   * are all whole numbers.
   *
   * @throws IllegalArgumentException if there is none of that name
   */
  public static ClocksAudit problem(String name) {
    return of(() -> ProblemFile.load(name));
  }

  /**
   * Audits the problem in a TOML file. Its rules apply, and so do its symbols if they are all whole
   * numbers.
   *
   * @throws IllegalArgumentException if the file is missing or wrong
   */
  public static ClocksAudit problem(Path file) {
    return problem(file.toAbsolutePath().toString());
  }

  private static ClocksAudit of(Supplier<Problem> loading) {
    return new ClocksAudit(orIllegalArgument(loading), StopLimits.UNLIMITED, Duration.ofSeconds(5));
  }

  private LocalAudit newAudit(Problem posed) {
    return orIllegalArgument(() -> new LocalAudit(posed, sample));
  }

  /** Rethrows the internal BadInputException as an IllegalArgumentException. */
  private static <T> T orIllegalArgument(Supplier<T> step) {
    try {
      return step.get();
    } catch (BadInputException e) {
      throw new IllegalArgumentException(e.getMessage(), e);
    }
  }

  /**
   * Returns an audit of just this many states: the simplest and the hardest, then a fixed shuffle
   * of the rest.
   */
  public ClocksAudit sample(long states) {
    int least = orIllegalArgument(() -> new StateSpace(problem)).edgeCount();
    if (states < least) {
      throw new IllegalArgumentException(
          "A sample of this puzzle needs at least " + least + " states.");
    }
    return new ClocksAudit(problem, states, timeLimit);
  }

  /** Returns an audit that allows this long for each state. The default is 5 seconds. */
  public ClocksAudit timeLimit(Duration limit) {
    if (limit.toMillis() < 1 || limit.toDays() > 1) {
      throw new IllegalArgumentException("The time limit must be from a millisecond to a day.");
    }
    return new ClocksAudit(problem, sample, limit);
  }

  /**
   * Returns an audit that accepts any shortest answer. For dials, it must by default be the
   * shortest that comes first in dictionary order, unless a problem says otherwise.
   */
  public ClocksAudit anyShortest() {
    return new ClocksAudit(problem.with(problem.rules().with(Rules.Ties.ANY)), sample, timeLimit);
  }

  /**
   * Checks a solver that returns move numbers from 1, or null if the board has no solution.
   *
   * @throws AssertionError with a diagnosis and the simplest failing board, if any answer is wrong
   */
  public Result assertMoves(Function<int[], int @Nullable []> solver) {
    return newAudit(problem.forValues(true)).run(new UserFunction.Moves(solver), timeLimit);
  }

  /**
   * Checks a solver that returns the fewest moves, or -1 if the board has no solution.
   *
   * @throws AssertionError with a diagnosis and the simplest failing board, if any answer is wrong
   */
  public Result assertCounts(ToIntFunction<int[]> solver) {
    return newAudit(problem.forValues(false)).run(new UserFunction.Count(solver), timeLimit);
  }
}
