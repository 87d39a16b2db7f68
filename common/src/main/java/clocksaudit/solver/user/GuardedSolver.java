package clocksaudit.solver.user;

import static java.util.Objects.requireNonNull;

import clocksaudit.problem.Problem;
import clocksaudit.problem.format.Notation;
import clocksaudit.puzzle.Answer;
import clocksaudit.puzzle.BoardReader;
import clocksaudit.puzzle.MismatchKind;
import clocksaudit.solver.Solver;
import clocksaudit.text.BadInputException;
import clocksaudit.text.Text;
import clocksaudit.text.UnfinishedException;
import java.time.Duration;
import java.util.Arrays;
import java.util.Objects;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A user's solver on a thread of its own, so that a hang can be seen. Such a thread cannot be
 * stopped. It is left behind, and the state fails. There is no second try, since a new instance
 * with new static fields could hide a hang that depends on the earlier calls.
 */
public final class GuardedSolver implements Solver, AutoCloseable {
  /** A constructor may build tables, so it has a longer limit of its own. */
  private static final Duration TIME_TO_START = Duration.ofSeconds(60);

  private static final int MAX_REASON_LENGTH = 300;

  /** The causes of an exception can form a cycle. */
  private static final int MAX_CAUSES = 100;

  private final Problem problem;
  private final BoardReader boards;
  private final UserFunction.Factory factory;
  private final Duration timeLimit;
  private SolverThread thread = new SolverThread();
  private @Nullable UserFunction solver;

  /** The latest calls, and how many of them have answers. */
  private @Nullable SolverCalls calls;

  private int answered;
  private int next;
  private boolean hung;

  public GuardedSolver(Problem problem, UserFunction.Factory factory, Duration timeLimit) {
    this.problem = problem;
    boards =
        problem
            .puzzle()
            .reader(problem.format().symbols().stream().mapToInt(Integer::parseInt).toArray());
    this.factory = factory;
    this.timeLimit = timeLimit;
  }

  /**
   * Solves the states, as far as the first on which the solver hangs or runs out of memory, or
   * until the JVM begins to end.
   *
   * @throws BadInputException if the solver cannot be made, or its class path lacks a class
   */
  @Override
  public int prepare(long[] states, int count) throws InterruptedException {
    // A class that could not be initialised would fail the later calls in another way.
    checkClassPath();
    SolverCalls latest =
        new SolverCalls(problem.puzzle(), boards, start(), Arrays.copyOf(states, count));
    SolverThread.Outcome outcome = null;
    try {
      outcome = thread.run(new FutureTask<>(latest, true), latest::done, timeLimit);
    } finally {
      if (outcome == null || outcome.ending() != SolverThread.Ending.FINISHED) {
        latest.abandon();
        replaceThread();
      }
    }
    calls = latest;
    checkClassPath();
    answered = outcome.progress();
    next = 0;
    if (answered == count || ExitGuard.exit() != ExitGuard.Exit.NONE) {
      return answered;
    } else if (outcome.ending() == SolverThread.Ending.TIMED_OUT) {
      return answered + 1;
    } else if (outcome.ending() == SolverThread.Ending.STARVED) {
      throw new UnfinishedException(
          "The solver got too little processor time to answer the board %s, so there is no verdict. Either it waits for input, or the machine is too busy."
              .formatted(Notation.FACES.line(problem.puzzle(), states[answered])));
    } else if (!latest.ranOutOfMemory()) {
      throw new UnfinishedException(
          "The solver's thread ended without an answer, so there is no verdict.");
    }
    return answered;
  }

  private void checkClassPath() {
    String missing = calls == null ? null : calls.missingClass();
    if (missing != null) {
      throw new BadInputException(
          "The solver needs the class %s, which is not on its class path, so there is no verdict."
              .formatted(Text.quote(missing)));
    }
  }

  private UserFunction start() throws InterruptedException {
    if (solver == null) {
      FutureTask<UserFunction> making = new FutureTask<>(factory::make);
      SolverThread.Outcome outcome = thread.run(making, () -> 0, TIME_TO_START.plus(timeLimit));
      if (outcome.ending() != SolverThread.Ending.FINISHED) {
        replaceThread();
        throw new BadInputException("The solver's constructor did not end in over a minute.");
      }
      try {
        solver = making.get();
      } catch (ExecutionException e) {
        throw new BadInputException(
            "The solver cannot be constructed: %s.".formatted(describe(e)), e);
      }
    }
    return solver;
  }

  /** Whether lack of memory is behind a failure. A worker thread's error arrives wrapped. */
  public static boolean isOutOfMemory(Throwable failure) {
    return causes(failure).anyMatch(OutOfMemoryError.class::isInstance);
  }

  /** The first cause of a failure, and the first line outside the JDK that it passed. */
  static String describe(Throwable failure) {
    Throwable first = causes(failure).reduce(failure, (outer, inner) -> inner);
    return Text.brief(first.toString(), MAX_REASON_LENGTH)
        + Stream.of(first.getStackTrace())
            .filter(frame -> frame.getModuleName() == null)
            .findFirst()
            .map(frame -> ", at " + frame)
            .orElse("");
  }

  private static Stream<Throwable> causes(Throwable failure) {
    return Stream.iterate(failure, Objects::nonNull, Throwable::getCause).limit(MAX_CAUSES);
  }

  private void replaceThread() {
    thread.close();
    thread = new SolverThread();
    solver = null;
  }

  @Override
  public void solve(long state, Answer answer) {
    if (next < answered) {
      requireNonNull(calls).copy(next++, answer);
    } else {
      hung = true;
      answer.setFault(MismatchKind.TIMED_OUT, null);
      answer.setDetail("no answer in " + Text.duration(timeLimit.toMillis()));
    }
  }

  @Override
  public boolean hasHung() {
    return hung;
  }

  @Override
  public void close() {
    thread.close();
  }
}
