package clocksaudit.job.spec;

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
 * @param quick whether judging stops soon after the first failure
 * @param seed chooses the shuffle of a sample
 */
public record AuditScope(
    long sample,
    @Nullable Duration budget,
    @Nullable Recheck recheck,
    long stopAfter,
    boolean keepGoing,
    @Nullable Integer slices,
    boolean solutions,
    boolean quick,
    long seed)
    implements Serializable {

  /** How long a quick check goes on after its first failure, to have enough for a diagnosis. */
  public static final Duration AFTER_FIRST_FAILURE = Duration.ofSeconds(2);

  private static final int MAX_COSTLY_FAILURES = 20;

  public StopLimits limits() {
    return StopLimits.onMismatches(
        stopAfter,
        keepGoing ? StopLimits.UNLIMITED : MAX_COSTLY_FAILURES,
        stopsAfterFailure() ? AFTER_FIRST_FAILURE.toMillis() : StopLimits.UNLIMITED);
  }

  public boolean stopsAfterFailure() {
    return quick && !keepGoing;
  }

  /** The driver hears of a failure when its slice ends, so a quick check has short slices. */
  public Duration longestSlice() {
    return Duration.ofMillis(quick ? 400 : 2000);
  }
}
