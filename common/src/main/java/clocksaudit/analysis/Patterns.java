package clocksaudit.analysis;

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
  private final TraitCounts judged;
  private final long failures;
  private final List<Condition> shared;

  public Patterns(Referee referee, Tally tally, TraitCounts judged) {
    this.puzzle = referee.problem().puzzle();
    this.failing = tally.failing();
    this.judged = judged;
    this.failures = failing.states();
    boolean worthALook = failures >= Diagnosis.FEWEST_FAILURES && failures < judged.states();
    shared = worthALook ? sharedByAll() : List.of();
  }

  /** Counts the judged states that meet each list of conditions. */
  public interface Counter {
    StateCounts count(List<List<Condition>> questions) throws InterruptedException;
  }

  /** Counting is left to the caller, since it may be a job for the cluster. */
  public Diagnosis diagnosis(Counter counter) throws InterruptedException {
    List<List<Condition>> questions =
        IntStream.rangeClosed(1, shared.size())
            .mapToObj(size -> List.copyOf(shared.subList(0, size)))
            .toList();
    return new Diagnosis(
        failures,
        shared.isEmpty() ? null : chooseConditions(counter.count(questions)),
        solvable(judged.values(Trait.LENGTH)));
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
        judged.values(Trait.LENGTH).stream()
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
    return Math.log((double) whole / (double) part) * (double) failures >= CONVINCING;
  }

  /**
   * Names every dial that the failures share. Of the other conditions, it leaves out each that
   * follows from those before it, and a tail that adds little.
   */
  private Diagnosis.Group chooseConditions(StateCounts stateCounts) {
    int last = 0;
    for (int i = 1; i < shared.size(); i++) {
      if (fixesACell(shared.get(i))
          || narrows(stateCounts.fitting(i), stateCounts.fitting(i - 1))) {
        last = i;
      }
    }
    List<Condition> conditions =
        IntStream.rangeClosed(0, last)
            .filter(
                i ->
                    i == 0
                        || fixesACell(shared.get(i))
                        || stateCounts.fitting(i) < stateCounts.fitting(i - 1))
            .mapToObj(shared::get)
            .sorted(Comparator.comparing(Condition::trait))
            .toList();
    return new Diagnosis.Group(conditions, stateCounts.fitting(last));
  }

  /**
   * Moves are left out when an unsolvable state fails, since it has no right answer to use them.
   */
  private Stream<Trait> traits() {
    boolean solvable = failing.count(Trait.LENGTH, Distances.UNSOLVABLE) == 0;
    return Trait.all(puzzle).stream().filter(trait -> solvable || trait.sort() != Trait.Sort.MOVE);
  }
}
