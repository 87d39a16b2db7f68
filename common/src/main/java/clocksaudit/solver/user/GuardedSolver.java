package clocksaudit.solver.user;

import clocksaudit.problem.Problem;
import clocksaudit.puzzle.Answer;
import clocksaudit.puzzle.MismatchKind;
import clocksaudit.solver.Solver;
import clocksaudit.text.BadInputException;
import clocksaudit.text.Text;
import clocksaudit.text.UnfinishedException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A user's solver on a thread of its own, so that a hang can be seen. Such a thread cannot be
 * stopped. It is left behind, and the state is tried once more on a new thread, with whatever
 * solver the factory then gives.
 */
public final class GuardedSolver implements Solver, AutoCloseable {
  /** A constructor may build tables, so it has a longer limit of its own. */
  private static final Duration TIME_TO_START = Duration.ofSeconds(60);

  private static final int MAX_REASON_LENGTH = 300;

  private final Problem problem;
  private final UserFunction.Factory factory;
  private final Duration timeLimit;
  private SolverThread thread = new SolverThread();
  private @Nullable UserFunction solver;

  /** The batches of calls with unread answers, each with its count of finished states. */
  private final Deque<Answered> answered = new ArrayDeque<>();

  private int next;
  private boolean hung;

  private record Answered(SolverCalls calls, int states) {}

  public GuardedSolver(Problem problem, UserFunction.Factory factory, Duration timeLimit) {
    this.problem = problem;
    this.factory = factory;
    this.timeLimit = timeLimit;
  }

  /**
   * Solves the states, as far as the first on which the solver hangs twice, or until the JVM begins
   * to end.
   *
   * @throws BadInputException if the solver cannot be made
   */
  @Override
  public int prepare(long[] states, int count) throws InterruptedException {
    answered.clear();
    hung = false;
    next = 0;
    for (int from = 0, hungAt = -1; from < count; ) {
      SolverCalls calls =
          new SolverCalls(problem, start(), Arrays.copyOfRange(states, from, count));
      boolean finished = false;
      int done;
      try {
        finished = thread.finishes(new FutureTask<>(calls, true), calls::done, timeLimit);
      } finally {
        // It is read before the thread is interrupted, since a solver may answer an interrupt with
        // anything.
        done = calls.done();
        if (!finished) {
          calls.abandon();
          replaceThread();
        }
      }
      if (done > 0) {
        answered.add(new Answered(calls, done));
      }
      from += done;
      if (ExitGuard.exit() != ExitGuard.Exit.NONE) {
        return from;
      } else if (finished && from < count) {
        throw new UnfinishedException(
            "The solver's thread ended without an answer, so there is no verdict.");
      } else if (from == hungAt) {
        break;
      }
      hungAt = from;
    }
    return count;
  }

  private UserFunction start() throws InterruptedException {
    if (solver == null) {
      FutureTask<UserFunction> making = new FutureTask<>(factory::make);
      if (!thread.finishes(making, () -> 0, TIME_TO_START.plus(timeLimit))) {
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

  /** The first cause of a failure, and the first line outside the JDK that it passed. */
  private static String describe(Throwable failure) {
    if (failure.getCause() != null) {
      return describe(failure.getCause());
    }
    return Text.brief(failure.toString(), MAX_REASON_LENGTH)
        + Stream.of(failure.getStackTrace())
            .filter(frame -> frame.getModuleName() == null)
            .findFirst()
            .map(frame -> ", at " + frame)
            .orElse("");
  }

  private void replaceThread() {
    thread.close();
    thread = new SolverThread();
    solver = null;
  }

  @Override
  public void solve(long state, Answer answer) {
    Answered first = answered.peek();
    if (first == null) {
      hung = true;
      answer.setFault(MismatchKind.TIMED_OUT, null);
      answer.setDetail("no answer in " + Text.duration(timeLimit.toMillis()) + ", twice");
      return;
    }
    first.calls.copy(next++, answer);
    if (next == first.states) {
      answered.remove();
      next = 0;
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
