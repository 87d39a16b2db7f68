package clocksaudit.diagnosis;

import clocksaudit.puzzle.Puzzle;
import clocksaudit.referee.Referee;
import clocksaudit.slice.Selection;
import clocksaudit.slice.Slice;
import clocksaudit.tally.TraitCounts;
import clocksaudit.tally.Traits;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;

/**
 * Counts over the judged states, failing or not, that tell whether what the failures share is
 * common to all. It needs no solver, and is taken only when there are failures to explain.
 */
public final class Census implements Serializable {
  private final TraitCounts traits;
  private final long[] fitting;

  /** Counts over every judged state, wherever that work is done. */
  public interface Taker {
    Census take(List<Condition> conditions) throws InterruptedException;
  }

  /** The census of no states. */
  public Census(Puzzle puzzle, int conditions) {
    traits = new TraitCounts(puzzle);
    fitting = new long[conditions];
  }

  public static Census of(
      Puzzle puzzle,
      Referee referee,
      Selection selection,
      List<Slice> slices,
      List<Condition> conditions) {
    Census census = new Census(puzzle, conditions.size());
    Traits reader = new Traits(puzzle, referee);
    slices.forEach(
        slice -> selection.forEach(slice, state -> census.add(reader.of(state), conditions)));
    return census;
  }

  private void add(int[] values, List<Condition> conditions) {
    traits.add(values);
    for (int i = 0; i < fitting.length && conditions.get(i).holds(values); i++) {
      fitting[i]++;
    }
  }

  public void merge(Census other) {
    traits.merge(other.traits);
    Arrays.setAll(fitting, i -> fitting[i] + other.fitting[i]);
  }

  public TraitCounts traits() {
    return traits;
  }

  /** How many states meet this condition and all before it. */
  long fitting(int condition) {
    return fitting[condition];
  }
}
