package clocksaudit.analysis;

import clocksaudit.puzzle.Puzzle;
import clocksaudit.referee.Distances;
import clocksaudit.referee.Referee;
import clocksaudit.tally.Tally;
import clocksaudit.tally.Trait;
import clocksaudit.tally.TraitCounts;
import clocksaudit.tally.Traits;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Looks for conditions that the failures meet far more often than chance would have them. */
public final class Patterns {
  /** Minus the logarithm of the chance at which a pattern is believed: one in a million. */
  private static final double CONVINCING = Math.log(1e6);

  /** The share of some failures that counts as most of them. */
  private static final double MOST = 0.75;

  /** A condition that more of the judged states meet says little about a part of the failures. */
  private static final double COMMON = 0.6;

  private static final int MAX_PATTERNS = 2;

  private final Puzzle puzzle;
  private final TraitCounts failing;
  private final TraitCounts judged;
  private final List<Traits> sample;
  private final long failures;
  private final List<Condition> shared;

  /** Each question is a list of conditions, and asks how many states meet them all. */
  private final List<List<Condition>> questions;

  public Patterns(Referee referee, Tally tally, TraitCounts judged) {
    this.puzzle = referee.problem().puzzle();
    this.failing = tally.failing();
    this.judged = judged;
    this.sample = tally.failingSample().stream().map(state -> new Traits(referee, state)).toList();
    this.failures = failing.states();
    boolean worthALook = failures >= Diagnosis.FEWEST_FAILURES && failures < judged.states();
    shared = worthALook ? sharedByAll() : List.of();
    questions = new ArrayList<>();
    IntStream.rangeClosed(1, shared.size())
        .forEach(size -> questions.add(List.copyOf(shared.subList(0, size))));
    if (worthALook) {
      questions.addAll(sharedByParts());
    }
  }

  /** Counts the judged states, and the failing ones, that meet each list of conditions. */
  public interface Counter {
    StateCounts count(List<List<Condition>> questions) throws InterruptedException;
  }

  /** Counting is left to the caller, since it may be a job for the cluster. */
  public Diagnosis diagnosis(Counter counter) throws InterruptedException {
    StateCounts answers =
        questions.isEmpty() ? new StateCounts(puzzle, 0) : counter.count(questions);
    List<Diagnosis.Group> parts =
        IntStream.range(shared.size(), questions.size())
            .mapToObj(
                i -> new Diagnosis.Group(questions.get(i), answers.fitting(i), answers.failing(i)))
            .toList();
    List<Diagnosis.Group> patterns = parts;
    if (!shared.isEmpty()) {
      Diagnosis.Group all = allFailures(answers);
      // Two bugs may share a broad condition. They are told apart if that is much narrower.
      long inParts = parts.stream().mapToLong(Diagnosis.Group::judged).sum();
      patterns = parts.size() > 1 && inParts < MOST * all.judged() ? parts : List.of(all);
    }
    return new Diagnosis(
        failures, judged.states(), patterns, solvable(judged.values(Trait.LENGTH)));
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
        .filter(condition -> narrows(condition.count(judged), comparable(condition)))
        .sorted(
            Comparator.comparing((Condition condition) -> !fixesACell(condition))
                .thenComparingLong(condition -> condition.count(judged)))
        .toList();
  }

  /**
   * Whether it leaves a cell at most half of its faces. A looser one often just follows from
   * another.
   */
  private boolean fixesACell(Condition condition) {
    return condition.trait().sort() == Trait.Sort.DIAL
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

  /** The lengths that fail, with any gaps between them that chance would explain filled in. */
  private List<Integer> failingLengths() {
    List<Integer> seen = failing.values(Trait.LENGTH);
    int longest = solvable(seen).stream().reduce(0, Math::max);
    List<Integer> filled =
        judged.values(Trait.LENGTH).stream()
            .filter(length -> seen.contains(length) || (length > seen.get(0) && length < longest))
            .toList();
    return narrows(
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
  private Diagnosis.Group allFailures(StateCounts stateCounts) {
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
    return new Diagnosis.Group(conditions, stateCounts.fitting(last), failures);
  }

  /** A pattern in the failures, and one in those that it leaves, if together they have most. */
  private List<List<Condition>> sharedByParts() {
    List<List<Condition>> parts = new ArrayList<>();
    List<Traits> left = sample;
    while (parts.size() < MAX_PATTERNS) {
      List<Condition> part = narrowest(left);
      if (part.isEmpty()) {
        break;
      }
      parts.add(part);
      left = left.stream().filter(state -> !Condition.allHold(part, state)).toList();
    }
    return left.size() <= (1 - MOST) * sample.size() ? parts : List.of();
  }

  /** The most surprising condition, then each that most of the failures that meet it also meet. */
  private List<Condition> narrowest(List<Traits> states) {
    List<Condition> conditions = new ArrayList<>();
    for (List<Traits> meeting = states; ; ) {
      TraitCounts counts = new TraitCounts(puzzle);
      meeting.forEach(counts::add);
      double leastShare = conditions.isEmpty() ? 0 : MOST;
      Optional<Condition> next =
          traits()
              .filter(trait -> conditions.stream().noneMatch(taken -> taken.trait().equals(trait)))
              .flatMap(this::simpleConditions)
              .filter(
                  condition ->
                      (double) condition.count(counts) >= leastShare * (double) counts.states())
              .filter(condition -> surprise(condition, counts) >= 2 * CONVINCING)
              .max(Comparator.comparingDouble(condition -> surprise(condition, counts)));
      if (next.isEmpty()) {
        return conditions.stream().sorted(Comparator.comparing(Condition::trait)).toList();
      }
      conditions.add(next.get());
      meeting = meeting.stream().filter(next.get()::holds).toList();
    }
  }

  /** Each single value and, for the length, each bound from below or above. */
  private Stream<Condition> simpleConditions(Trait trait) {
    List<List<Integer>> sets = new ArrayList<>();
    judged.values(trait).forEach(value -> sets.add(List.of(value)));
    List<Integer> lengths = trait.equals(Trait.LENGTH) ? solvable(judged.values(trait)) : List.of();
    for (int cut = 1; cut < lengths.size(); cut++) {
      sets.add(List.copyOf(lengths.subList(0, cut)));
      sets.add(List.copyOf(lengths.subList(cut, lengths.size())));
    }
    return sets.stream().map(set -> new Condition(trait, set));
  }

  /**
   * Minus the logarithm of Chernoff's bound on the chance that so many of these meet the condition.
   */
  private double surprise(Condition condition, TraitCounts among) {
    double count = (double) among.states();
    double seen = (double) condition.count(among) / count;
    double due =
        (double) condition.count(judged)
            / (double)
                (among.count(Trait.LENGTH, Distances.UNSOLVABLE) == 0
                    ? comparable(condition)
                    : judged.states());
    if (!(seen > due) || due > COMMON) {
      return 0;
    }
    double rest = seen == 1 ? 0 : (1 - seen) * Math.log((1 - seen) / (1 - due));
    return count * (seen * Math.log(seen / due) + rest);
  }

  /**
   * Moves are left out when an unsolvable state fails, since it has no right answer to use them.
   */
  private Stream<Trait> traits() {
    boolean solvable = failing.count(Trait.LENGTH, Distances.UNSOLVABLE) == 0;
    return Trait.all(puzzle).stream().filter(trait -> solvable || trait.sort() != Trait.Sort.MOVE);
  }
}
