package clocksaudit.tally;

import static java.util.Objects.requireNonNullElse;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * The most that a program needed.
 *
 * @param slowestMs the longest wait for one answer
 * @param slowestState the state whose answer that was
 * @param peakMemoryMib the most memory of any run, or null if none was measured
 */
public record PeakUsage(long slowestMs, long slowestState, @Nullable Long peakMemoryMib)
    implements Serializable {
  public PeakUsage max(@Nullable PeakUsage other) {
    if (other == null) {
      return this;
    }
    PeakUsage slower = other.slowestMs > slowestMs ? other : this;
    long peak =
        Math.max(
            requireNonNullElse(peakMemoryMib, 0L), requireNonNullElse(other.peakMemoryMib, 0L));
    return new PeakUsage(slower.slowestMs, slower.slowestState, peak == 0 ? null : peak);
  }
}
