package clocksaudit.spark;

import clocksaudit.text.UnfinishedException;
import java.util.Map;

/**
 * Turns Ctrl-C or a kill into a request that the audit hears at its next check. Nothing is cut in
 * half that way: not Spark's start, and not the writing of a report.
 */
public final class Interruption {
  private static final int SIGNALLED = 128;

  private volatile int status;

  /** Listens for the signals that end a process. The second one ends it at once. */
  public void listen() {
    Map.of("HUP", 1, "INT", 2, "TERM", 15)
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
