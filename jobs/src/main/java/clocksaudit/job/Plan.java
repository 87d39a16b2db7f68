package clocksaudit.job;

import clocksaudit.puzzle.Puzzle;
import clocksaudit.referee.Distances;
import clocksaudit.referee.Referee;
import clocksaudit.solver.Entrant;
import java.io.Serializable;
import java.time.Duration;
import org.apache.spark.broadcast.Broadcast;
import org.jspecify.annotations.Nullable;

/**
 * What to audit, and how.
 *
 * @param states how many states to judge
 * @param slices how many slices to cut, or null to choose by cores and cost
 * @param stopAfter how many mismatches stop the audit
 */
public record Plan(
    Puzzle puzzle,
    Entrant solver,
    boolean anyShortest,
    int states,
    @Nullable Integer slices,
    long stopAfter,
    boolean solutions)
    implements Serializable {
  private static final int SLICES_PER_CORE = 2;
  private static final int MAX_CHOSEN_SLICES = 10_000;

  int sliceCount(int cores, Duration perEdgeState) {
    if (slices != null) {
      return slices;
    }
    long byCost =
        Math.min(states / solver.statesPerSlice(puzzle, perEdgeState) + 1, MAX_CHOSEN_SLICES);
    return (int) Math.min(states, Math.max(byCost, (long) SLICES_PER_CORE * cores));
  }

  Referee referee(Broadcast<Distances> distances) {
    return new Referee(puzzle, distances.value(), anyShortest);
  }
}
