package clocksaudit.analysis;

import clocksaudit.order.Range;
import clocksaudit.order.StateOrder;
import clocksaudit.puzzle.Puzzle;
import clocksaudit.referee.Referee;
import clocksaudit.tally.TraitCounts;
import clocksaudit.tally.Traits;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;

/**
 * Counts over the judged states, failing or not, that tell whether what the failures share is
 * common to all. It needs no solver, and is taken only when there are failures to explain.
 */
public final class StateCounts implements Serializable {
  private final TraitCounts traits;
  private final long[] fitting;

  /** The counts of no states. */
  public StateCounts(Puzzle puzzle, int questions) {
    traits = new TraitCounts(puzzle);
    fitting = new long[questions];
  }

  /** Counts the states that meet each list of conditions or, if there is none, their traits. */
  public static StateCounts of(
      Referee referee, StateOrder order, List<Range> ranges, List<List<Condition>> questions) {
    StateCounts stateCounts = new StateCounts(referee.problem().puzzle(), questions.size());
    for (Range range : ranges) {
      for (long position = range.from(); position < range.to(); position++) {
        stateCounts.add(new Traits(referee, order.at(position)), questions);
      }
    }
    return stateCounts;
  }

  private void add(Traits state, List<List<Condition>> questions) {
    if (questions.isEmpty()) {
      traits.add(state);
    }
    for (int i = 0; i < fitting.length; i++) {
      fitting[i] += Condition.allHold(questions.get(i), state) ? 1 : 0;
    }
  }

  public void merge(StateCounts other) {
    traits.merge(other.traits);
    Arrays.setAll(fitting, i -> fitting[i] + other.fitting[i]);
  }

  public TraitCounts traits() {
    return traits;
  }

  long fitting(int question) {
    return fitting[question];
  }
}
