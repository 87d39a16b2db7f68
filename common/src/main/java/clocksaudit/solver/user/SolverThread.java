package clocksaudit.solver.user;

import java.lang.management.ManagementFactory;
import java.lang.management.ThreadInfo;
import java.time.Duration;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.IntSupplier;

/** A daemon thread on which a user's code runs, while the caller watches the time. */
final class SolverThread implements AutoCloseable {
  private static final long STACK_BYTES = 16 << 20;
  private static final long MAX_POLL_NANOS = TimeUnit.MILLISECONDS.toNanos(10);

  /**
   * A call that starts and ends between two polls is not timed, so a short limit needs short polls.
   */
  private static final int POLLS_PER_LIMIT = 10;

  /** A runnable thread that gets no processor time is charged a twentieth of the wall time. */
  private static final int WAITING_DISCOUNT = 20;

  static {
    ExitGuard.watch();
  }

  private volatile long threadId;

  @SuppressWarnings("deprecation") // The successor of getId needs Java 19.
  private final ExecutorService executor =
      Executors.newSingleThreadExecutor(
          task -> {
            Thread thread = new Thread(null, task, "solver", STACK_BYTES);
            thread.setDaemon(true);
            threadId = thread.getId();
            return thread;
          });

  /**
   * Runs the task, and returns false if its progress stands still for longer than the limit, or if
   * the solver has called System.exit.
   */
  boolean finishes(FutureTask<?> task, IntSupplier progress, Duration limit)
      throws InterruptedException {
    executor.execute(task);
    long pollNanos = Math.min(MAX_POLL_NANOS, limit.toNanos() / POLLS_PER_LIMIT);
    int seen = -1;
    long spent = 0;
    long processor = 0;
    while (spent <= limit.toNanos() && ExitGuard.exit() != ExitGuard.Exit.BY_SOLVER) {
      try {
        task.get(pollNanos, TimeUnit.NANOSECONDS);
        return true;
      } catch (ExecutionException e) {
        return true;
      } catch (TimeoutException stillRunning) {
        // Counting polls, and not reading a clock, leaves out any time for which the whole JVM
        // stood still.
        var threads = ManagementFactory.getThreadMXBean();
        ThreadInfo info = threads.getThreadInfo(threadId);
        long before = processor;
        processor = threads.getThreadCpuTime(threadId);
        boolean wantsACore =
            processor >= 0 && info != null && info.getThreadState() == Thread.State.RUNNABLE;
        long charged =
            wantsACore ? Math.max(processor - before, pollNanos / WAITING_DISCOUNT) : pollNanos;
        int now = progress.getAsInt();
        spent = now == seen ? spent + charged : 0;
        seen = now;
      }
    }
    return false;
  }

  @Override
  public void close() {
    executor.shutdownNow();
  }
}
