package clocksaudit.analysis;

import clocksaudit.tally.Trait;
import clocksaudit.tally.TraitCounts;
import clocksaudit.tally.Traits;
import java.io.Serializable;
import java.util.List;

/** That a state's trait has one of some values, which are ascending. */
public record Condition(Trait trait, List<Integer> values) implements Serializable {
  boolean holds(Traits state) {
    return values.contains(state.of(trait));
  }

  long count(TraitCounts counts) {
    return values.stream().mapToLong(value -> counts.count(trait, value)).sum();
  }
}
