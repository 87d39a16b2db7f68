package clocksaudit.program.launch;

import java.time.Duration;

/**
 * How long a run may go without a new answer.
 *
 * @param nanos the longest wait for one answer
 * @param graceNanos how long after the start of the run that wait begins to count
 */
public record TimeLimit(long nanos, long graceNanos) {
  public static TimeLimit of(Duration limit) {
    return new TimeLimit(limit.toNanos(), 0);
  }

  /** When the run times out, unless another answer comes first. */
  public long expiry(long lastAnswerNanos) {
    return Math.max(lastAnswerNanos, graceNanos) + nanos;
  }
}
