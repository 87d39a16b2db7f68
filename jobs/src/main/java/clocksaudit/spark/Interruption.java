package clocksaudit.spark;

import clocksaudit.text.UnfinishedException;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;

/**
 * Turns Ctrl-C or a kill into a request that the audit hears at its next check. Nothing is cut in
 * half that way: not Spark's start, and not the writing of a report.
 */
public final class Interruption {
  private static final int SIGNALLED = 128;
  private static final int SIGINT = 2;

  private volatile int status;

  /** Listens for the signals that end a process. The second one ends it at once. */
  public void listen() {
    Map.of("HUP", 1, "INT", SIGINT, "TERM", 15)
        .forEach(
            (name, number) ->
                org.apache.spark.util.SignalUtils.register(
                    name,
                    () -> {
                      raise(number);
                      return true;
                    }));
  }

  public void raise(int signal) {
    if (happened()) {
      System.exit(status);
    }
    status = SIGNALLED + signal;
  }

  /**
   * Does the work on a thread of its own, and treats an interrupt of the calling thread as Ctrl-C.
   * An interrupt of the working thread would close its files under it. The caller keeps its
   * interrupt status.
   */
  public <T> T callUntilInterrupted(Callable<T> work) throws ExecutionException {
    FutureTask<T> task = new FutureTask<>(work);
    new Thread(task, "clocks-audit").start();
    boolean wasInterrupted = false;
    try {
      while (true) {
        try {
          return task.get();
        } catch (InterruptedException e) {
          wasInterrupted = true;
          status = SIGNALLED + SIGINT;
        }
      }
    } finally {
      if (wasInterrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }

  public boolean happened() {
    return status != 0;
  }

  /** The exit status that a shell expects after the signal. */
  public int status() {
    return status;
  }

  public void check() {
    if (happened()) {
      throw new UnfinishedException(UnfinishedException.STOPPED);
    }
  }
}
