package clocksaudit.tally;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * All that one attempt at a slice brings back.
 *
 * @param millis how long the task took, set-up included
 * @param obstacle what ended the slice early, other than its stop limits
 */
public record TaskResult(Attempt attempt, Tally tally, long millis, @Nullable Obstacle obstacle)
    implements Serializable {
  /** Whether it withdraws all the solver's provisional results, including itself. */
  public boolean withdraws() {
    return obstacle != null && obstacle.cause() == Obstacle.Cause.WITHDRAWN;
  }
}
