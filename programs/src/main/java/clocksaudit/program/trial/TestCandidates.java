package clocksaudit.program.trial;

import static java.util.Objects.requireNonNull;

import clocksaudit.analysis.TestCase;
import clocksaudit.referee.Referee;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BinaryOperator;
import java.util.stream.LongStream;

/**
 * The inputs that could serve as tests, and which solvers each catches. At first that is what the
 * audits saw. A trial then replaces it, since an audit may not have reached a state, or may have
 * seen it fail only after others.
 */
public final class TestCandidates {
  /**
   * n solvers can fail in at most 2^n combinations, so this limit matters only from 14 solvers on.
   */
  private static final int MAX_STATES = 10_000;

  private final Referee referee;
  private final Map<List<Long>, BitSet> catches = new HashMap<>();
  private final Set<List<Long>> tried = new HashSet<>();

  /** Starts from some failing states, each with the solvers that failed on it. */
  public TestCandidates(Referee referee, Map<Long, BitSet> failing) {
    this.referee = referee;
    failing.forEach((state, solvers) -> catches.put(List.of(state), solvers));
  }

  /**
   * Of the states that catch the same solvers, only the simplest is worth keeping. If that leaves
   * too many, those that catch most are kept.
   */
  public static Map<Long, BitSet> worthKeeping(Referee referee, Map<Long, BitSet> failing) {
    Comparator<Long> simplestFirst =
        Comparator.<Long>comparingInt(referee::distance).thenComparing(Comparator.naturalOrder());
    Map<BitSet, Long> simplest = new HashMap<>();
    failing.forEach(
        (state, solvers) -> simplest.merge(solvers, state, BinaryOperator.minBy(simplestFirst)));
    Map<Long, BitSet> kept = new HashMap<>();
    simplest.entrySet().stream()
        .sorted(
            Map.Entry.<BitSet, Long>comparingByKey(
                    Comparator.comparingInt(set -> -set.cardinality()))
                .thenComparing(Map.Entry::getValue, simplestFirst))
        .limit(MAX_STATES)
        .forEach(entry -> kept.put(entry.getValue(), entry.getKey()));
    return kept;
  }

  /** Adds a stored case, which shows its solver's fault even if that takes several states. */
  public void add(int solver, TestCase test) {
    catches
        .computeIfAbsent(LongStream.of(test.stateNumbers()).boxed().toList(), input -> new BitSet())
        .set(solver);
  }

  public void setTried(List<Long> input, BitSet caught) {
    catches.put(input, caught);
    tried.add(input);
  }

  public boolean isTried(List<Long> input) {
    return tried.contains(input);
  }

  public BitSet caughtBy(List<Long> input) {
    return requireNonNull(catches.get(input));
  }

  /** The fewest inputs that catch all, among those tried or among all. */
  public List<List<Long>> choose(boolean triedOnly) {
    List<List<Long>> inputs =
        (triedOnly ? tried : catches.keySet())
            .stream()
                .sorted(
                    Comparator.<List<Long>>comparingInt(List::size)
                        .thenComparingInt(input -> referee.distance(input.get(input.size() - 1)))
                        .thenComparingLong(input -> input.get(input.size() - 1)))
                .toList();
    return SetCover.choose(inputs.stream().map(this::caughtBy).toList()).stream()
        .map(inputs::get)
        .toList();
  }

  /** The same inputs, one after another in as few runs as the format allows. */
  public List<List<Long>> packed(List<List<Long>> inputs) {
    List<List<Long>> packed = new ArrayList<>();
    for (List<Long> input : inputs) {
      if (packed.isEmpty()
          || packed.get(packed.size() - 1).size() + input.size()
              > referee.problem().format().cases()) {
        packed.add(new ArrayList<>());
      }
      packed.get(packed.size() - 1).addAll(input);
    }
    return packed;
  }
}
