package clocksaudit.audit;

import clocksaudit.puzzle.Kind;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * How much may happen before judging stops.
 *
 * @param costly how many mismatches of a {@link Kind#isCostly costly} kind
 * @param deadline when the time budget ends, in milliseconds since the epoch
 */
public record Quota(long mismatches, long costly, long deadline) implements Serializable {
  public static final long UNLIMITED = Long.MAX_VALUE;
  public static final Quota NONE = new Quota(UNLIMITED, UNLIMITED, UNLIMITED);

  /** What is left after these states. */
  public Quota after(Tally tally) {
    return new Quota(mismatches - tally.mismatches(), costly - tally.costly(), deadline);
  }

  /** Which limit on mismatches the tally has reached, if any. */
  public @Nullable StopReason reachedBy(Tally tally) {
    if (tally.mismatches() >= mismatches) {
      return StopReason.STOP_AFTER;
    }
    return tally.costly() >= costly ? StopReason.COSTLY_FAILURES : null;
  }

  public boolean isLate() {
    return System.currentTimeMillis() >= deadline;
  }
}
