package clocksaudit.analysis;

import clocksaudit.order.Range;
import clocksaudit.order.StateOrder;
import clocksaudit.puzzle.Puzzle;
import clocksaudit.referee.Distances;
import clocksaudit.referee.Referee;
import clocksaudit.tally.Tally;
import clocksaudit.tally.Trait;
import clocksaudit.tally.TraitCounts;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Looks for conditions that every failure meets, and that scattered failures would hardly ever
 * share.
 */
public final class Patterns {
  /** Minus the logarithm of the chance at which a pattern is believed: one in a million. */
  private static final double CONVINCING = Math.log(1e6);

  private final Puzzle puzzle;
  private final TraitCounts failing;
  private final PatternSample sample;
  private final TraitCounts judged;
  private final List<Integer> judgedLengths;
  private final long failures;
  private final List<Condition> shared;

  private Patterns(Puzzle puzzle, Tally tally, PatternSample sample) {
    this.puzzle = puzzle;
    this.sample = sample;
    failing = tally.failing();
    failures = failing.states();
    judged = sample.traits();
    judgedLengths = lengthsIn(tally);
    shared = sharedByAll();
  }

  /** What the failures in this tally share. It has judged the positions in these ranges. */
  public static Diagnosis diagnosis(
      Referee referee, StateOrder order, Tally tally, List<Range> ranges) {
    long failures = tally.failing().states();
    Diagnosis.Group pattern = null;
    if (failures >= Diagnosis.FEWEST_FAILURES && failures < tally.states()) {
      Patterns patterns =
          new Patterns(
              referee.problem().puzzle(), tally, new PatternSample(referee, order, ranges));
      pattern = patterns.shared.isEmpty() ? null : patterns.chooseConditions();
    }
    return new Diagnosis(failures, pattern, solvable(lengthsIn(tally)));
  }

  private static List<Integer> lengthsIn(Tally tally) {
    return List.copyOf(tally.statesByDistance().counts().keySet());
  }

  private static List<Integer> solvable(List<Integer> lengths) {
    return lengths.stream().filter(length -> length != Distances.UNSOLVABLE).toList();
  }

  /** Dials first, since a reader can see them on the board, and then the narrowest first. */
  private List<Condition> sharedByAll() {
    return traits()
        .map(
            trait ->
                new Condition(
                    trait, trait.equals(Trait.LENGTH) ? failingLengths() : failing.values(trait)))
        .filter(condition -> !condition.trait().equals(Trait.LENGTH) || lengthsCanShowAPattern())
        .filter(condition -> narrows(condition.count(judged), comparable(condition)))
        .sorted(
            Comparator.comparing((Condition condition) -> !fixesACell(condition))
                .thenComparingLong(condition -> condition.count(judged)))
        .toList();
  }

  /**
   * Unsolvable failures, however many, are no evidence about the lengths of a few solvable ones.
   */
  private boolean lengthsCanShowAPattern() {
    long solvable = failures - failing.count(Trait.LENGTH, Distances.UNSOLVABLE);
    return solvable == 0 || solvable >= Diagnosis.FEWEST_FAILURES;
  }

  /**
   * Whether it leaves a cell at most half of its faces. A looser one often just follows from
   * another.
   */
  private boolean fixesACell(Condition condition) {
    return condition.trait().sort() == Trait.Sort.CELL
        && 2 * condition.values().size() <= puzzle.faceCount();
  }

  /**
   * The judged states to compare with. That all failures are solvable says nothing about their
   * length.
   */
  private long comparable(Condition condition) {
    boolean solvableLengths =
        condition.trait().equals(Trait.LENGTH)
            && !condition.values().contains(Distances.UNSOLVABLE);
    return judged.states()
        - (solvableLengths ? judged.count(Trait.LENGTH, Distances.UNSOLVABLE) : 0);
  }

  /**
   * The lengths that fail, with any gaps between them that chance would explain filled in. With few
   * failures for each length, a list of lengths would only be a list of the failures.
   */
  private List<Integer> failingLengths() {
    List<Integer> seen = failing.values(Trait.LENGTH);
    int longest = solvable(seen).stream().reduce(0, Math::max);
    List<Integer> filled =
        judgedLengths.stream()
            .filter(length -> seen.contains(length) || (length > seen.get(0) && length < longest))
            .toList();
    return failures >= (long) Diagnosis.FEWEST_FAILURES * seen.size()
            && narrows(
                new Condition(Trait.LENGTH, seen).count(judged),
                new Condition(Trait.LENGTH, filled).count(judged))
        ? seen
        : filled;
  }

  /** Whether scattered failures would hardly ever all fall in this part of the whole. */
  private boolean narrows(long part, long whole) {
    // Where only some states were counted, the part may be a few states larger than it seems.
    double most =
        sample.isWhole() ? (double) part : (double) part + 3 * Math.sqrt((double) part + 1);
    return Math.log((double) whole / most) * (double) failures >= CONVINCING;
  }

  /**
   * Names every dial that the failures share. Of the other conditions, it leaves out each that
   * follows from those before it, and a tail that adds little.
   */
  private Diagnosis.Group chooseConditions() {
    long[] fitting = sample.fitting(shared);
    int last = 0;
    for (int i = 1; i < shared.size(); i++) {
      if (fixesACell(shared.get(i)) || narrows(fitting[i], fitting[i - 1])) {
        last = i;
      }
    }
    List<Condition> conditions =
        IntStream.rangeClosed(0, last)
            .filter(i -> i == 0 || fixesACell(shared.get(i)) || fitting[i] < fitting[i - 1])
            .mapToObj(shared::get)
            .sorted(Comparator.comparing(Condition::trait))
            .toList();
    return new Diagnosis.Group(conditions, sample.isWhole() ? fitting[last] : null);
  }

  /**
   * Moves are left out when an unsolvable state fails, since it has no right answer to use them.
   */
  private Stream<Trait> traits() {
    boolean solvable = failing.count(Trait.LENGTH, Distances.UNSOLVABLE) == 0;
    return Trait.all(puzzle).stream().filter(trait -> solvable || trait.sort() != Trait.Sort.MOVE);
  }
}
