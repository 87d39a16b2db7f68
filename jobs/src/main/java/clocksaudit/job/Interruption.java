package clocksaudit.job;

import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.apache.hadoop.util.ShutdownHookManager;

/**
 * Turns Ctrl-C or a kill into an interrupt of the thread that runs the audit, and holds the JVM
 * until that thread has cleaned up in the ordinary way.
 */
final class Interruption implements AutoCloseable {
  /** Above the hooks with which Spark stops itself and Hadoop closes its file systems. */
  private static final int PRIORITY = 1000;

  private static final int CLEAN_UP_SECONDS = 15;

  private final Thread auditor = Thread.currentThread();
  private final CountDownLatch cleanedUp = new CountDownLatch(1);
  private final Runnable hook = this::interrupt;
  private boolean committed;

  Interruption() {
    ShutdownHookManager.get().addShutdownHook(hook, PRIORITY);
  }

  private void interrupt() {
    synchronized (this) {
      if (!committed) {
        auditor.interrupt();
      }
    }
    try {
      boolean unused = cleanedUp.await(CLEAN_UP_SECONDS, TimeUnit.SECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  /** No interrupt comes after this, so that publishing and cleaning up are never cut in half. */
  synchronized void hold() {
    committed = true;
    boolean unused = Thread.interrupted();
  }

  static boolean happened() {
    return ShutdownHookManager.get().isShutdownInProgress();
  }

  @Override
  public void close() {
    cleanedUp.countDown();
    if (!happened()) {
      ShutdownHookManager.get().removeShutdownHook(hook);
    }
  }
}
