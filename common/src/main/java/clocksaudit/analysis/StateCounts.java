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
  private final long[] failing;

  /** The counts of no states. */
  public StateCounts(Puzzle puzzle, int questions) {
    traits = new TraitCounts(puzzle);
    fitting = new long[questions];
    failing = new long[questions];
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

  /** Counts a failing state for each list of conditions that it meets. */
  public void addFailure(Referee referee, long state, List<List<Condition>> questions) {
    Traits traits = new Traits(referee, state);
    for (int i = 0; i < failing.length; i++) {
      failing[i] += Condition.allHold(questions.get(i), traits) ? 1 : 0;
    }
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
    Arrays.setAll(failing, i -> failing[i] + other.failing[i]);
  }

  public TraitCounts traits() {
    return traits;
  }

  long fitting(int question) {
    return fitting[question];
  }

  long failing(int question) {
    return failing[question];
  }
}
