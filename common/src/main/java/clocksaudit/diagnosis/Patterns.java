package clocksaudit.diagnosis;

import clocksaudit.message.Text;
import clocksaudit.puzzle.Puzzle;
import clocksaudit.referee.Distances;
import clocksaudit.tally.TraitCounts;
import clocksaudit.tally.Traits;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Looks for conditions that the failures meet far more often than chance would have them. */
final class Patterns {
  private static final int FEWEST_FAILURES = 10;

  /** Minus the logarithm of the chance at which a pattern is believed: one in a million. */
  private static final double CONVINCING = Math.log(1e6);

  /** The share of the failures that counts as most of them. */
  private static final double MOST = 0.75;

  private final Puzzle puzzle;
  private final TraitCounts failing;
  private final TraitCounts judged;
  private final long failures;

  Patterns(Puzzle puzzle, TraitCounts failing, TraitCounts judged) {
    this.puzzle = puzzle;
    this.failing = failing;
    this.judged = judged;
    this.failures = failing.states();
  }

  String explain(Census.Taker census) throws InterruptedException {
    if (failures < FEWEST_FAILURES) {
      return "There are too few failures to claim a pattern.";
    }
    if (failures == judged.states()) {
      return "Every state that was judged fails.";
    }
    List<Condition> shared = sharedByAll();
    if (!shared.isEmpty()) {
      return explainAll(shared, census.take(shared));
    }
    return sharedByMost()
        .map(this::explainMost)
        .orElse("No dial, move or length stands out among the failures.");
  }

  /** Narrowest first. Dials come before moves and lengths that are just as narrow. */
  private List<Condition> sharedByAll() {
    return traits()
        .map(
            trait ->
                new Condition(
                    trait,
                    trait == Traits.lengthTrait(puzzle) ? failingLengths() : failing.values(trait)))
        .filter(condition -> narrows(condition.count(judged), judged.states()))
        .sorted(Comparator.comparingLong(condition -> condition.count(judged)))
        .toList();
  }

  /** The lengths that fail, with any gaps between them that chance would explain filled in. */
  private List<Integer> failingLengths() {
    int trait = Traits.lengthTrait(puzzle);
    List<Integer> seen = failing.values(trait);
    int longest =
        seen.stream().filter(length -> length != Distances.UNSOLVABLE).reduce(0, Math::max);
    List<Integer> filled =
        judged.values(trait).stream()
            .filter(length -> seen.contains(length) || (length > seen.get(0) && length < longest))
            .toList();
    return narrows(
            new Condition(trait, seen).count(judged), new Condition(trait, filled).count(judged))
        ? seen
        : filled;
  }

  /** Whether scattered failures would hardly ever all fall in this part of the whole. */
  private boolean narrows(long part, long whole) {
    return Math.log((double) whole / part) * failures >= CONVINCING;
  }

  /** Leaves out each condition that follows from those before it, and a tail that adds little. */
  private String explainAll(List<Condition> shared, Census census) {
    int last = 0;
    for (int i = 1; i < shared.size(); i++) {
      if (narrows(census.fitting(i), census.fitting(i - 1))) {
        last = i;
      }
    }
    List<Condition> pattern =
        IntStream.rangeClosed(0, last)
            .filter(i -> i == 0 || census.fitting(i) < census.fitting(i - 1))
            .mapToObj(shared::get)
            .sorted(Comparator.comparingInt(Condition::trait))
            .toList();
    return "Every failure has %s. %s"
        .formatted(Condition.describe(puzzle, pattern), rate(failures, census.fitting(last)));
  }

  private Optional<Condition> sharedByMost() {
    return traits()
        .flatMap(this::simpleConditions)
        .filter(condition -> condition.count(failing) >= MOST * failures)
        .filter(
            condition ->
                condition.count(judged) <= judged.states() / 2
                    && surprise(condition) >= 2 * CONVINCING)
        .max(Comparator.comparingDouble(this::surprise));
  }

  /** Each single value and, for the length, each bound from below or above. */
  private Stream<Condition> simpleConditions(int trait) {
    List<Integer> values = judged.values(trait);
    Stream<List<Integer>> sets = values.stream().map(List::of);
    if (trait == Traits.lengthTrait(puzzle)) {
      List<Integer> lengths =
          values.stream().filter(length -> length != Distances.UNSOLVABLE).toList();
      sets =
          Stream.concat(
              sets,
              IntStream.range(1, lengths.size())
                  .boxed()
                  .flatMap(
                      cut ->
                          Stream.of(
                              lengths.subList(0, cut), lengths.subList(cut, lengths.size()))));
    }
    return sets.map(set -> new Condition(trait, set));
  }

  /**
   * Minus the logarithm of Chernoff's bound on the chance that so many failures meet the condition.
   */
  private double surprise(Condition condition) {
    double seen = (double) condition.count(failing) / failures;
    double due = (double) condition.count(judged) / judged.states();
    double rest = seen == 1 ? 0 : (1 - seen) * Math.log((1 - seen) / (1 - due));
    return failures * (seen * Math.log(seen / due) + rest);
  }

  private String explainMost(Condition condition) {
    long meeting = condition.count(failing);
    return "%s of the %s failures have %s. %s"
        .formatted(
            Text.count(meeting),
            Text.count(failures),
            Condition.describe(puzzle, List.of(condition)),
            rate(meeting, condition.count(judged)));
  }

  private static String rate(long failed, long fitting) {
    return failed == fitting
        ? "All %s judged states like that fail.".formatted(Text.count(fitting))
        : "Of the %s judged states like that, %s fail (%s)."
            .formatted(Text.count(fitting), Text.count(failed), Text.percent(failed, fitting));
  }

  /**
   * Moves are left out when an unsolvable state fails, since it has no right answer to use them.
   */
  private Stream<Integer> traits() {
    int length = Traits.lengthTrait(puzzle);
    boolean solvable = failing.count(length, Distances.UNSOLVABLE) == 0;
    return IntStream.rangeClosed(0, length)
        .filter(trait -> solvable || trait < puzzle.dials() || trait == length)
        .boxed();
  }
}
