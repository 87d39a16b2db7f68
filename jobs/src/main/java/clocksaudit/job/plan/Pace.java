package clocksaudit.job.plan;

import clocksaudit.tally.Attempt;
import java.util.OptionalDouble;

/**
 * How long a solver's slices take. States can differ in cost a thousandfold, and code gets quicker
 * as it warms up, so the latest slices count most.
 *
 * @param totalMillis the time of all its tasks, set-up included, in this run and earlier ones
 */
record Pace(long totalMillis, double recentStates, double recentMillis) {
  static final Pace UNKNOWN = new Pace(0, 0, 0);

  /** How much of its weight each slice keeps when another comes back. */
  private static final double DECAY = 0.75;

  /** Counts a task's time, but learns nothing from it. */
  Pace plusTime(long millis) {
    return new Pace(totalMillis + millis, recentStates, recentMillis);
  }

  Pace withSample(Attempt attempt) {
    // Times are rounded down to milliseconds, and no slice should seem to take none.
    return new Pace(
        totalMillis,
        DECAY * recentStates + (double) attempt.judged().size(),
        DECAY * recentMillis + (double) attempt.elapsedMs() + 1);
  }

  OptionalDouble millisPerState() {
    return recentStates == 0
        ? OptionalDouble.empty()
        : OptionalDouble.of(recentMillis / recentStates);
  }
}
