package clocksaudit.tally;

import clocksaudit.puzzle.Answer;
import clocksaudit.puzzle.Kind;
import clocksaudit.puzzle.Puzzle;
import clocksaudit.referee.Distances;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Everything counted over some judged states. Its size does not grow with the mismatches. */
public final class Tally implements Serializable {
  private static final int SIMPLEST_KEPT = 20;

  private final Histogram statesByDistance = new Histogram();
  private final Histogram mismatchesByDistance = new Histogram();
  private final Histogram solutionsByLength = new Histogram();
  private final Map<Kind, Long> mismatchesByKind = new TreeMap<>();
  private final List<Mismatch> simplest = new ArrayList<>();
  private final TraitCounts failing;
  private long states;
  private long sumOfStates;
  private long mismatches;
  private long digest;

  public Tally(Puzzle puzzle) {
    failing = new TraitCounts(puzzle);
  }

  public void addPass(int state, int distance, Answer answer) {
    add(state, distance, answer, answer.isMoves());
  }

  /** Counts a state that failed, with the values of its {@link Traits}. */
  public void addMismatch(Mismatch mismatch, Answer answer, int[] traits) {
    Kind kind = mismatch.kind();
    add(
        mismatch.state(),
        mismatch.distance(),
        answer,
        kind == Kind.NOT_SHORTEST || kind == Kind.NOT_LOWEST);
    mismatches++;
    mismatchesByDistance.add(mismatch.distance(), 1);
    mismatchesByKind.merge(kind, 1L, Long::sum);
    failing.add(traits);
    keepIfSimple(mismatch);
  }

  private void add(int state, int distance, Answer answer, boolean solves) {
    states++;
    sumOfStates += state;
    digest += Digest.of(state, answer);
    statesByDistance.add(distance, 1);
    if (solves) {
      solutionsByLength.add(answer.length(), 1);
    }
  }

  private void keepIfSimple(Mismatch mismatch) {
    simplest.add(mismatch);
    simplest.sort(Mismatch.SIMPLEST_FIRST);
    if (simplest.size() > SIMPLEST_KEPT) {
      simplest.remove(SIMPLEST_KEPT);
    }
  }

  public void merge(Tally other) {
    states += other.states;
    sumOfStates += other.sumOfStates;
    mismatches += other.mismatches;
    digest += other.digest;
    statesByDistance.merge(other.statesByDistance);
    mismatchesByDistance.merge(other.mismatchesByDistance);
    solutionsByLength.merge(other.solutionsByLength);
    other.mismatchesByKind.forEach((kind, count) -> mismatchesByKind.merge(kind, count, Long::sum));
    failing.merge(other.failing);
    other.simplest.forEach(this::keepIfSimple);
  }

  public long states() {
    return states;
  }

  public long solvableStates() {
    return states - statesByDistance.count(Distances.UNSOLVABLE);
  }

  /** The sum of the states' numbers, as a check on which states these were. */
  public long sumOfStates() {
    return sumOfStates;
  }

  public long mismatches() {
    return mismatches;
  }

  public Map<Kind, Long> mismatchesByKind() {
    return Collections.unmodifiableMap(mismatchesByKind);
  }

  /** The mismatches with the shortest right answers, simplest first. */
  public List<Mismatch> simplest() {
    return Collections.unmodifiableList(simplest);
  }

  public TraitCounts failing() {
    return failing;
  }

  public String digest() {
    return HexFormat.of().toHexDigits(digest);
  }

  /** Over the answers that solve their state, or null if none does. */
  public @Nullable Statistics statistics() {
    return Statistics.of(solutionsByLength.counts());
  }

  /** A row for each length that occurs, ascending. */
  public List<LengthRow> lengths() {
    SortedSet<Integer> lengths = new TreeSet<>(statesByDistance.counts().keySet());
    lengths.remove(Distances.UNSOLVABLE);
    lengths.addAll(solutionsByLength.counts().keySet());
    return lengths.stream().map(this::row).toList();
  }

  public LengthRow row(int length) {
    long answers = solutionsByLength.count(length);
    return length == Distances.UNSOLVABLE
        ? new LengthRow(length, 0, answers, 0)
        : new LengthRow(
            length, statesByDistance.count(length), answers, mismatchesByDistance.count(length));
  }
}
