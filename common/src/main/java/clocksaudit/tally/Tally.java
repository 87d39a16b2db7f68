package clocksaudit.tally;

import clocksaudit.order.StateOrder;
import clocksaudit.puzzle.Answer;
import clocksaudit.puzzle.MismatchKind;
import clocksaudit.puzzle.Puzzle;
import clocksaudit.referee.Distances;
import clocksaudit.referee.Referee;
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

  /**
   * The states whose answers solve them in the fewest moves. Each counts by its distance and by its
   * answer's length, and one update for both saves a tenth of the time of the quickest audits.
   */
  private final Histogram solvedInFewestMoves = new Histogram();

  private final Histogram otherStatesByDistance = new Histogram();
  private final Histogram mismatchesByDistance = new Histogram();
  private final Histogram chosenMismatchesByDistance = new Histogram();
  private final Histogram otherSolutionsByLength = new Histogram();
  private final Map<MismatchKind, KindTally> kinds = new TreeMap<>();
  private final List<PlacedMismatch> simplest = new ArrayList<>();

  private final TraitCounts failing;
  private long states;
  private long sumOfStates;
  private long mismatches;
  private long costly;
  private long digest;
  private boolean dependsOnUnstatedTies;
  private @Nullable PeakUsage usage;

  public Tally(Puzzle puzzle) {
    failing = new TraitCounts(puzzle);
  }

  /** Counts a state that was judged, with what was wrong with its answer, if anything. */
  public void addState(long state, int distance, Answer answer, @Nullable MismatchKind kind) {
    states++;
    sumOfStates += state;
    digest += Digest.of(state, answer);
    boolean solves =
        kind == null
            ? !answer.isImpossible()
            : kind == MismatchKind.NOT_SHORTEST || kind == MismatchKind.NOT_LOWEST;
    int length = answer.isMoves() ? answer.length() : answer.count();
    if (solves && length == distance) {
      solvedInFewestMoves.add(distance, 1);
      return;
    }
    otherStatesByDistance.add(distance, 1);
    if (solves) {
      otherSolutionsByLength.add(length, 1);
    }
  }

  /** Marks the digest with another answer to a state that is already counted. */
  public void addSecondAnswer(long state, Answer answer) {
    digest += Digest.of(state, answer);
  }

  public void addMismatch(PlacedMismatch failure, Referee referee, StateOrder order) {
    Mismatch mismatch = failure.mismatch();
    mismatches++;
    costly += mismatch.kind().isCostly() ? 1 : 0;
    mismatchesByDistance.add(mismatch.distance(), 1);
    if (order.isChosen(mismatch.state())) {
      chosenMismatchesByDistance.add(mismatch.distance(), 1);
    }
    kinds.computeIfAbsent(mismatch.kind(), kind -> new KindTally()).add(referee, mismatch);
    failing.add(new Traits(referee, mismatch.state()));
    keepIfSimple(failure);
  }

  public void noteUnstatedTies() {
    dependsOnUnstatedTies = true;
  }

  /** Whether any answer {@link Referee#dependsOnUnstatedTies depends on an unstated rule}. */
  public boolean dependsOnUnstatedTies() {
    return dependsOnUnstatedTies;
  }

  public void addUsage(@Nullable PeakUsage more) {
    usage = more == null ? usage : more.max(usage);
  }

  private void keepIfSimple(PlacedMismatch failure) {
    // Most failures of a large audit are no simpler than one that is kept and is like them.
    if (simplest.size() == SIMPLEST_KEPT
        && PlacedMismatch.SIMPLEST_FIRST.compare(failure, simplest.get(SIMPLEST_KEPT - 1)) > 0
        && hasOneLike(failure.mismatch(), SIMPLEST_KEPT)) {
      return;
    }
    simplest.add(failure);
    simplest.sort(PlacedMismatch.SIMPLEST_FIRST);
    if (simplest.size() > SIMPLEST_KEPT) {
      // The last one goes, unless no other is like it.
      int last = SIMPLEST_KEPT;
      while (!hasOneLike(simplest.get(last).mismatch(), last)) {
        last--;
      }
      simplest.remove(last);
    }
  }

  /** Whether one of the first so many that are kept is like this mismatch. */
  private boolean hasOneLike(Mismatch mismatch, int first) {
    for (int i = 0; i < first; i++) {
      if (mismatch.isLike(simplest.get(i).mismatch())) {
        return true;
      }
    }
    return false;
  }

  public void merge(Tally other) {
    costly += other.costly;
    dependsOnUnstatedTies |= other.dependsOnUnstatedTies;
    addUsage(other.usage);
    states += other.states;
    sumOfStates += other.sumOfStates;
    mismatches += other.mismatches;
    digest += other.digest;
    solvedInFewestMoves.merge(other.solvedInFewestMoves);
    otherStatesByDistance.merge(other.otherStatesByDistance);
    mismatchesByDistance.merge(other.mismatchesByDistance);
    chosenMismatchesByDistance.merge(other.chosenMismatchesByDistance);
    otherSolutionsByLength.merge(other.otherSolutionsByLength);
    other.kinds.forEach(
        (kind, more) -> kinds.computeIfAbsent(kind, absent -> new KindTally()).merge(more));
    failing.merge(other.failing);
    other.simplest.forEach(this::keepIfSimple);
  }

  public long states() {
    return states;
  }

  public long solvableStates() {
    return states - otherStatesByDistance.count(Distances.UNSOLVABLE);
  }

  /** The sum of the states' numbers modulo 2^64, as a check on which states these were. */
  public long sumOfStates() {
    return sumOfStates;
  }

  public long mismatches() {
    return mismatches;
  }

  public long costly() {
    return costly;
  }

  /** Null unless a program was run. */
  public @Nullable PeakUsage usage() {
    return usage;
  }

  public Map<MismatchKind, Long> mismatchesByKind() {
    Map<MismatchKind, Long> counts = new TreeMap<>();
    kinds.forEach((kind, tally) -> counts.put(kind, tally.count()));
    return counts;
  }

  public Map<MismatchKind, KindTally> kinds() {
    return Collections.unmodifiableMap(kinds);
  }

  public Histogram statesByDistance() {
    return solvedInFewestMoves.plus(otherStatesByDistance);
  }

  public Histogram mismatchesByDistance() {
    return mismatchesByDistance;
  }

  /** Those of the mismatches whose states are {@link StateOrder#isChosen chosen}. */
  public Histogram chosenMismatchesByDistance() {
    return chosenMismatchesByDistance;
  }

  /**
   * The mismatches with the shortest right answers and the simplest of each kind, simplest first.
   */
  public List<PlacedMismatch> simplest() {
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
    return Statistics.of(solvedInFewestMoves.plus(otherSolutionsByLength).counts());
  }

  /** A row for each length that occurs, ascending. */
  public List<LengthRow> lengths() {
    SortedSet<Integer> lengths = new TreeSet<>(statesByDistance().counts().keySet());
    lengths.remove(Distances.UNSOLVABLE);
    lengths.addAll(otherSolutionsByLength.counts().keySet());
    return lengths.stream().map(this::row).toList();
  }

  public LengthRow row(int length) {
    long inFewest = solvedInFewestMoves.count(length);
    long answers = inFewest + otherSolutionsByLength.count(length);
    return length == Distances.UNSOLVABLE
        ? new LengthRow(length, 0, answers, 0)
        : new LengthRow(
            length,
            inFewest + otherStatesByDistance.count(length),
            answers,
            mismatchesByDistance.count(length));
  }
}
