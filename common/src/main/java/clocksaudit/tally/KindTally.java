package clocksaudit.tally;

import clocksaudit.referee.Referee;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The mismatches of one kind: how far their states are from solved, and what they all share. */
public final class KindTally implements Serializable {
  private final Histogram byDistance = new Histogram();
  private final List<Observation> shared = new ArrayList<>();
  private long count;

  void add(Referee referee, Mismatch mismatch) {
    if (count == 0) {
      shared.addAll(Observation.of(referee, mismatch));
    } else {
      shared.removeIf(observation -> !observation.holds(referee, mismatch));
    }
    count++;
    byDistance.add(mismatch.distance(), 1);
  }

  void merge(KindTally other) {
    if (count == 0) {
      shared.addAll(other.shared);
    } else {
      shared.retainAll(other.shared);
    }
    count += other.count;
    byDistance.merge(other.byDistance);
  }

  public long count() {
    return count;
  }

  public Histogram byDistance() {
    return byDistance;
  }

  /** The text of an observation of this sort that holds for every one of the mismatches. */
  public Optional<String> shared(Observation.Type type) {
    return shared.stream().filter(each -> each.type() == type).map(Observation::text).findFirst();
  }
}
