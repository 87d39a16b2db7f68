package clocksaudit.judge;

import clocksaudit.puzzle.MismatchKind;
import clocksaudit.tally.StopReason;
import clocksaudit.tally.Tally;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * How much may happen before judging stops.
 *
 * @param mismatches how many mismatches of any kind
 * @param costly how many mismatches of a {@link MismatchKind#isCostly costly} kind
 * @param confirmedTimeOuts how many time-outs are confirmed by a second run
 * @param afterFailure how many milliseconds a slice may go on after its first mismatch
 * @param deadline when the time budget ends, in milliseconds since the epoch
 * @param minMillis how long a slice may go on, from when it starts, even past the deadline
 * @param maxMillis how long a slice may go on, from when it starts
 * @param requiredEnd the positions below this are judged whatever the time, unless one of them
 *     fails
 */
public record StopLimits(
    long mismatches,
    long costly,
    long confirmedTimeOuts,
    long afterFailure,
    long deadline,
    long minMillis,
    long maxMillis,
    long requiredEnd)
    implements Serializable {
  public static final long UNLIMITED = Long.MAX_VALUE;

  /**
   * After this many, the program has failed beyond doubt, and a second run would double the cost.
   */
  private static final long CONFIRMED_TIME_OUTS = 5;

  public static final StopLimits NONE = onMismatches(UNLIMITED, UNLIMITED, UNLIMITED);

  public static StopLimits onMismatches(long mismatches, long costly, long afterFailure) {
    return new StopLimits(
        mismatches, costly, CONFIRMED_TIME_OUTS, afterFailure, UNLIMITED, 0, UNLIMITED, 0);
  }

  public StopLimits withTime(long deadline, long minMillis, long maxMillis, long requiredEnd) {
    return new StopLimits(
        mismatches,
        costly,
        confirmedTimeOuts,
        afterFailure,
        deadline,
        minMillis,
        maxMillis,
        requiredEnd);
  }

  /**
   * Whether the time is up for a slice that started then. Both are milliseconds since the epoch.
   */
  public boolean isLate(long started, long now) {
    return now - started >= (now < deadline ? maxMillis : Math.min(maxMillis, minMillis));
  }

  /** What is left after these states. */
  public StopLimits after(Tally tally) {
    return new StopLimits(
        mismatches - tally.mismatches(),
        costly - tally.costly(),
        confirmedTimeOuts - tally.mismatchesByKind().getOrDefault(MismatchKind.TIMED_OUT, 0L),
        afterFailure,
        deadline,
        minMillis,
        maxMillis,
        requiredEnd);
  }

  /** Which limit on mismatches the tally has reached, if any. */
  public @Nullable StopReason reachedBy(Tally tally) {
    if (tally.mismatches() >= mismatches) {
      return StopReason.STOP_AFTER;
    }
    return tally.costly() >= costly ? StopReason.COSTLY_FAILURES : null;
  }
}
