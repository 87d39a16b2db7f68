package clocksaudit.spark;

import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import org.apache.hadoop.util.ShutdownHookManager;

/**
 * While one of these is open, an executor whose JVM is ending stays up, so that the task can still
 * tell the driver why. Otherwise Spark would try the task again, and lose one executor after
 * another.
 */
public final class ShutdownDelay implements AutoCloseable {
  /** Hooks run one after another from the highest priority down, and Spark's has 40. */
  private static final int BEFORE_SPARK = 100;

  private static final Duration MAX_WAIT_FOR_TASKS = Duration.ofSeconds(20);
  private static final Duration TIME_TO_SEND_A_RESULT = Duration.ofSeconds(2);
  private static final ReadWriteLock TASKS = new ReentrantReadWriteLock();

  static {
    if (!Cluster.isDriver()) {
      ShutdownHookManager.get().addShutdownHook(ShutdownDelay::awaitTasks, BEFORE_SPARK);
    }
  }

  /** The hook never releases the write lock, so no new task starts once the JVM is ending. */
  public ShutdownDelay() {
    TASKS.readLock().lock();
  }

  private static void awaitTasks() {
    try {
      if (TASKS.writeLock().tryLock(MAX_WAIT_FOR_TASKS.toMillis(), TimeUnit.MILLISECONDS)) {
        Thread.sleep(TIME_TO_SEND_A_RESULT.toMillis());
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  @Override
  public void close() {
    TASKS.readLock().unlock();
  }
}
