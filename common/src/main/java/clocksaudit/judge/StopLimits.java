package clocksaudit.judge;

import clocksaudit.puzzle.MismatchKind;
import clocksaudit.tally.StopReason;
import clocksaudit.tally.Tally;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * How much may happen before judging stops.
 *
 * @param costly how many mismatches of a {@link MismatchKind#isCostly costly} kind
 * @param afterFailure how many milliseconds a slice may go on after its first mismatch
 * @param deadline when the time budget ends, in milliseconds since the epoch
 * @param leastMillis how long a slice may go on, from when it starts, even past the deadline
 * @param millis how long a slice may go on, from when it starts
 * @param required the positions below this are judged whatever the time, unless one of them fails
 */
public record StopLimits(
    long mismatches,
    long costly,
    long afterFailure,
    long deadline,
    long leastMillis,
    long millis,
    long required)
    implements Serializable {
  public static final long UNLIMITED = Long.MAX_VALUE;
  public static final StopLimits NONE = onMismatches(UNLIMITED, UNLIMITED, UNLIMITED);

  public static StopLimits onMismatches(long mismatches, long costly, long afterFailure) {
    return new StopLimits(mismatches, costly, afterFailure, UNLIMITED, 0, UNLIMITED, 0);
  }

  public StopLimits withTime(long deadline, long leastMillis, long millis, long required) {
    return new StopLimits(
        mismatches, costly, afterFailure, deadline, leastMillis, millis, required);
  }

  /**
   * Whether the time is up for a slice that started then. Both are milliseconds since the epoch.
   */
  public boolean isLate(long started, long now) {
    return now - started >= (now < deadline ? millis : Math.min(millis, leastMillis));
  }

  /** What is left after these states. */
  public StopLimits after(Tally tally) {
    return new StopLimits(
        mismatches - tally.mismatches(),
        costly - tally.costly(),
        afterFailure,
        deadline,
        leastMillis,
        millis,
        required);
  }

  /** Which limit on mismatches the tally has reached, if any. */
  public @Nullable StopReason reachedBy(Tally tally) {
    if (tally.mismatches() >= mismatches) {
      return StopReason.STOP_AFTER;
    }
    return tally.costly() >= costly ? StopReason.COSTLY_FAILURES : null;
  }
}
