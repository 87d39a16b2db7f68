package clocksaudit.job;

import clocksaudit.judge.StopLimits;
import java.io.Serializable;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * How much of a problem to judge, and when to stop.
 *
 * @param sample the most states to judge
 * @param budget how long to judge for, or null for as long as it takes
 * @param recheck null unless just the states that failed before are judged
 * @param slices how many slices to cut, or null to go by cores and cost
 * @param solutions whether every answer is stored
 */
public record AuditScope(
    long sample,
    @Nullable Duration budget,
    @Nullable Recheck recheck,
    long stopAfter,
    boolean keepGoing,
    @Nullable Integer slices,
    boolean solutions)
    implements Serializable {
  public static final AuditScope ALL =
      new AuditScope(StopLimits.UNLIMITED, null, null, StopLimits.UNLIMITED, false, null, false);

  private static final int MOST_COSTLY_FAILURES = 20;

  StopLimits limits() {
    return StopLimits.onMismatches(
        stopAfter, keepGoing ? StopLimits.UNLIMITED : MOST_COSTLY_FAILURES);
  }
}
