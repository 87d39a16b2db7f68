package clocksaudit.solver.user;

import java.time.Duration;

/**
 * The time that a solver has used for one call, added up from polls of its threads.
 *
 * <p>A solver that is computing is charged its processor time, so waits for a core do not count. A
 * solver that is sleeping or waiting for a lock is charged one poll interval for each poll. No wall
 * clock is read, so a pause of the whole JVM counts as one poll at most.
 */
final class SolverClock {
  private static final Duration MAX_POLL_INTERVAL = Duration.ofMillis(10);

  /**
   * A call that starts and ends between two polls is not timed, so a short limit needs short polls.
   */
  private static final int POLLS_PER_LIMIT = 10;

  /** A call is starved after this long, plus {@link #MAX_SLOWDOWN} times its limit. */
  private static final Duration PATIENCE = Duration.ofMinutes(1);

  private static final int MAX_SLOWDOWN = 20;

  private final long limitNanos;
  private final long pollNanos;
  private long polls;
  private long usedNanos;

  SolverClock(Duration limit) {
    limitNanos = limit.toNanos();
    pollNanos = Math.min(MAX_POLL_INTERVAL.toNanos(), limitNanos / POLLS_PER_LIMIT);
  }

  long pollNanos() {
    return pollNanos;
  }

  /** Starts on the next call. */
  void reset() {
    polls = 0;
    usedNanos = 0;
  }

  /** Counts a poll that found the solver runnable, with its processor time since the last poll. */
  void addRunnable(long processorNanos) {
    polls++;
    usedNanos += processorNanos;
  }

  /** Counts a poll that found the solver sleeping or waiting for a lock. */
  void addWaiting() {
    polls++;
    usedNanos += pollNanos;
  }

  boolean hasTimedOut() {
    return usedNanos > limitNanos;
  }

  /**
   * Whether the call has gone on for very long without using up its limit. Java calls a thread
   * runnable both when it waits for a core and when it waits for input, so the fault may be the
   * machine's or the solver's.
   */
  boolean isStarved() {
    return polls * pollNanos > PATIENCE.toNanos() + MAX_SLOWDOWN * limitNanos;
  }
}
