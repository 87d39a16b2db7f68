package clocksaudit.solver.user;

import java.lang.management.ManagementFactory;
import java.lang.management.ThreadInfo;
import java.lang.management.ThreadMXBean;
import java.time.Duration;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ForkJoinWorkerThread;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.IntSupplier;
import java.util.stream.LongStream;

/** A daemon thread on which a user's code runs, while the caller watches the time. */
final class SolverThread implements AutoCloseable {
  private static final String NAME = "clocks-audit solver";
  private static final long STACK_BYTES = 16 << 20;

  /** The threads that a solver starts join this group too. */
  private static final ThreadGroup SOLVERS = new ThreadGroup("solvers");

  static {
    ExitGuard.watch();
  }

  /** Why the caller has stopped waiting for a task. */
  enum Ending {
    FINISHED,
    TIMED_OUT,
    /** See {@link SolverClock#isStarved}. */
    STARVED,
    /** The solver has called System.exit. */
    EXITED
  }

  /**
   * How a task ended.
   *
   * @param progress how far it had come then. A task that timed out may have gone on since
   */
  record Outcome(Ending ending, int progress) {}

  private volatile long threadId;

  /** The processor time of each thread at the last poll, by its id. */
  private Map<Long, Long> processorNanos = Map.of();

  private final ExecutorService executor =
      Executors.newSingleThreadExecutor(
          task -> {
            Thread thread = new Thread(SOLVERS, task, NAME, STACK_BYTES);
            thread.setDaemon(true);
            threadId = idOf(thread);
            return thread;
          });

  /** Runs the task until it ends, or until its progress stands still for longer than the limit. */
  Outcome run(FutureTask<?> task, IntSupplier progress, Duration limit)
      throws InterruptedException {
    AtomicBoolean hasStarted = new AtomicBoolean();
    executor.execute(
        () -> {
          hasStarted.set(true);
          task.run();
        });
    SolverClock clock = new SolverClock(limit);
    int seen = -1;
    while (!endsWithin(task, clock.pollNanos())) {
      if (ExitGuard.exit() == ExitGuard.Exit.BY_SOLVER) {
        return new Outcome(Ending.EXITED, progress.getAsInt());
      } else if (!hasStarted.get()) {
        continue;
      }
      poll(clock);
      int now = progress.getAsInt();
      if (now != seen) {
        seen = now;
        clock.reset();
      } else if (clock.hasTimedOut() || clock.isStarved()) {
        return new Outcome(clock.hasTimedOut() ? Ending.TIMED_OUT : Ending.STARVED, seen);
      }
    }
    return new Outcome(Ending.FINISHED, progress.getAsInt());
  }

  private static boolean endsWithin(FutureTask<?> task, long nanos) throws InterruptedException {
    try {
      task.get(nanos, TimeUnit.NANOSECONDS);
      return true;
    } catch (ExecutionException e) {
      return true;
    } catch (TimeoutException stillRunning) {
      return false;
    }
  }

  /**
   * Charges the clock for one poll. A solver that waits for its worker threads is still computing,
   * and is charged the processor time of the busiest.
   */
  private void poll(SolverClock clock) {
    ThreadMXBean threads = ManagementFactory.getThreadMXBean();
    Map<Long, Long> before = processorNanos;
    processorNanos = new HashMap<>();
    boolean isRunnable = false;
    long busiest = 0;
    for (ThreadInfo info : threads.getThreadInfo(ownAndWorkerIds())) {
      long now = info == null ? -1 : threads.getThreadCpuTime(info.getThreadId());
      if (info != null && now >= 0) {
        long id = info.getThreadId();
        processorNanos.put(id, now);
        busiest = Math.max(busiest, now - before.getOrDefault(id, now));
        // A worker in native code is most likely idle, like one that listens on a socket.
        isRunnable |=
            info.getThreadState() == Thread.State.RUNNABLE
                && (id == threadId || !info.isInNative());
      }
    }
    if (isRunnable) {
      clock.addRunnable(busiest);
    } else {
      clock.addWaiting();
    }
  }

  /** The workers matter only while the solver's own thread is not runnable. */
  private long[] ownAndWorkerIds() {
    ThreadInfo own = ManagementFactory.getThreadMXBean().getThreadInfo(threadId);
    if (own != null && own.getThreadState() == Thread.State.RUNNABLE) {
      return new long[] {threadId};
    }
    ThreadGroup root = SOLVERS;
    while (root.getParent() != null) {
      root = root.getParent();
    }
    Thread[] all = new Thread[2 * root.activeCount()];
    LongStream workers =
        Arrays.stream(all, 0, root.enumerate(all))
            .filter(SolverThread::mayWorkForASolver)
            .mapToLong(SolverThread::idOf);
    return LongStream.concat(LongStream.of(threadId), workers).toArray();
  }

  /** Whether a solver started the thread, or it runs parallel streams. */
  private static boolean mayWorkForASolver(Thread thread) {
    return (SOLVERS.parentOf(thread.getThreadGroup()) && !thread.getName().equals(NAME))
        || (thread instanceof ForkJoinWorkerThread worker
            && worker.getPool().equals(ForkJoinPool.commonPool()));
  }

  @SuppressWarnings("deprecation") // The successor of getId needs Java 19.
  private static long idOf(Thread thread) {
    return thread.getId();
  }

  @Override
  public void close() {
    executor.shutdownNow();
  }
}
