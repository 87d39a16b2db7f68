package clocksaudit.audit;

import clocksaudit.puzzle.Kind;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * How much may happen before judging stops.
 *
 * @param costly how many mismatches of a {@link Kind#isCostly costly} kind
 * @param deadline when the time budget ends, in milliseconds since the epoch
 * @param millis how long a slice may go on, from when it starts
 * @param required the positions below this are judged whatever the time, unless one of them fails
 */
public record Quota(long mismatches, long costly, long deadline, long millis, long required)
    implements Serializable {
  public static final long UNLIMITED = Long.MAX_VALUE;
  public static final Quota NONE = onMismatches(UNLIMITED, UNLIMITED);

  public static Quota onMismatches(long mismatches, long costly) {
    return new Quota(mismatches, costly, UNLIMITED, UNLIMITED, 0);
  }

  public Quota withTime(long deadline, long millis, long required) {
    return new Quota(mismatches, costly, deadline, millis, required);
  }

  /** What is left after these states. */
  public Quota after(Tally tally) {
    return new Quota(
        mismatches - tally.mismatches(), costly - tally.costly(), deadline, millis, required);
  }

  /** Which limit on mismatches the tally has reached, if any. */
  public @Nullable StopReason reachedBy(Tally tally) {
    if (tally.mismatches() >= mismatches) {
      return StopReason.STOP_AFTER;
    }
    return tally.costly() >= costly ? StopReason.COSTLY_FAILURES : null;
  }
}
