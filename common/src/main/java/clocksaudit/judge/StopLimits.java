package clocksaudit.judge;

import clocksaudit.puzzle.MismatchKind;
import clocksaudit.tally.StopReason;
import clocksaudit.tally.Tally;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** How much may happen before judging stops. */
public record StopLimits(Failures failures, Time time) implements Serializable {
  public static final long UNLIMITED = Long.MAX_VALUE;

  /**
   * After this many, the program has failed beyond doubt, and a second run would double the cost.
   */
  private static final long CONFIRMED_TIME_OUTS = 5;

  public static final StopLimits NONE = onMismatches(UNLIMITED, UNLIMITED, UNLIMITED);

  /**
   * The limits that failures count towards.
   *
   * @param mismatches how many mismatches of any kind
   * @param costly how many mismatches of a {@link MismatchKind#isCostly costly} kind
   * @param confirmedTimeOuts how many time-outs are confirmed by a second run
   * @param millisAfterFirst how long a slice may go on after its first mismatch
   */
  public record Failures(
      long mismatches, long costly, long confirmedTimeOuts, long millisAfterFirst)
      implements Serializable {}

  /**
   * The limits that a time budget sets.
   *
   * @param deadline when the time budget ends, in milliseconds since the epoch
   * @param minMillis how long a slice may go on, from when it starts, even past the deadline
   * @param maxMillis how long a slice may go on, from when it starts
   * @param requiredEnd the positions below this are judged whatever the time, unless one of them
   *     fails
   */
  public record Time(long deadline, long minMillis, long maxMillis, long requiredEnd)
      implements Serializable {
    /**
     * Whether the time is up for a slice that started then. Both are milliseconds since the epoch.
     */
    boolean isUp(long started, long now) {
      return now - started >= (now < deadline ? maxMillis : Math.min(maxMillis, minMillis));
    }
  }

  public static StopLimits onMismatches(long mismatches, long costly, long millisAfterFirst) {
    return new StopLimits(
        new Failures(mismatches, costly, CONFIRMED_TIME_OUTS, millisAfterFirst),
        new Time(UNLIMITED, 0, UNLIMITED, 0));
  }

  public StopLimits withTime(long deadline, long minMillis, long maxMillis, long requiredEnd) {
    return new StopLimits(failures, new Time(deadline, minMillis, maxMillis, requiredEnd));
  }

  /** What is left after these states. */
  public StopLimits after(Tally tally) {
    long timeOuts = tally.mismatchesByKind().getOrDefault(MismatchKind.TIMED_OUT, 0L);
    return new StopLimits(
        new Failures(
            failures.mismatches - tally.mismatches(),
            failures.costly - tally.costly(),
            failures.confirmedTimeOuts - timeOuts,
            failures.millisAfterFirst),
        time);
  }

  /** Which limit on mismatches the tally has reached, if any. */
  public @Nullable StopReason reachedBy(Tally tally) {
    if (tally.mismatches() >= failures.mismatches) {
      return StopReason.STOP_AFTER;
    }
    return tally.costly() >= failures.costly ? StopReason.COSTLY_FAILURES : null;
  }
}
