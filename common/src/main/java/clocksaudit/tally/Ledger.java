package clocksaudit.tally;

import static java.util.Objects.requireNonNullElse;

import clocksaudit.order.Range;
import clocksaudit.order.Slice;
import clocksaudit.order.StateOrder;
import clocksaudit.puzzle.Puzzle;
import clocksaudit.text.Text;
import clocksaudit.text.UnfinishedException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Merges what the slices bring back, and checks that they covered each state exactly once. */
public final class Ledger {
  private final StateOrder order;
  private final Tally tally;
  private final List<Attempt> attempts = new ArrayList<>();
  private final Set<String> names = new HashSet<>();
  private final Set<String> versions = new HashSet<>();

  /** Where each stretch of judged positions ends, by its start. */
  private final NavigableMap<Long, Long> ends = new TreeMap<>();

  private int lastNumber;

  public Ledger(Puzzle puzzle, StateOrder order) {
    this.order = order;
    this.tally = new Tally(puzzle);
  }

  public void add(TaskResult result) {
    Attempt attempt = result.attempt();
    tally.merge(result.tally());
    attempts.add(attempt);
    names.add(attempt.name());
    lastNumber = Math.max(lastNumber, attempt.judged().number());
    if (attempt.judged().size() > 0) {
      cover(attempt.judged().range());
    }
    if (attempt.version() != null && versions.add(attempt.version()) && versions.size() > 1) {
      throw new UnfinishedException(
          "The program's files changed in mid-run, or differ between machines, so the results would mix two versions.");
    }
  }

  /** Joins the range to its neighbours, so that finding the gaps is quick after many slices. */
  private void cover(Range range) {
    Map.Entry<Long, Long> before = ends.lowerEntry(range.from());
    long from =
        before != null && before.getValue() == range.from() ? before.getKey() : range.from();
    ends.put(from, requireNonNullElse(ends.remove(range.to()), range.to()));
  }

  /** The highest number that a slice has had. */
  public int lastNumber() {
    return lastNumber;
  }

  /** Whether any position in this range has been judged. */
  public boolean hasAnyOf(long from, long to) {
    Map.Entry<Long, Long> before = ends.lowerEntry(to);
    return before != null && before.getValue() > from;
  }

  public Tally tally() {
    return tally;
  }

  /** The names of the attempts that count. It is a view, so asking costs nothing. */
  public Set<String> names() {
    return Collections.unmodifiableSet(names);
  }

  /** In order of position. */
  public List<Attempt> attempts() {
    return attempts.stream()
        .sorted(
            Comparator.comparing(
                Attempt::judged,
                Comparator.comparingLong(Slice::from).thenComparingLong(Slice::to)))
        .toList();
  }

  /** The parts of a range that no slice has covered. */
  public List<Range> gaps(long from, long to) {
    return new Range(from, to)
        .minus(
            ends.headMap(to).entrySet().stream()
                .map(judged -> new Range(judged.getKey(), judged.getValue()))
                .toList());
  }

  /** The hash of the solver's files, which every slice must have found the same. */
  public @Nullable String version() {
    return versions.stream().findFirst().orElse(null);
  }

  /** Only an audit that has failed, or whose time is up, may leave gaps. */
  public void checkCoverage(@Nullable StopReason stop) {
    long covered = 0;
    long end = 0;
    for (Attempt attempt : attempts()) {
      Slice judged = attempt.judged();
      require(judged.from() >= end, "slice " + judged.number() + " overlaps another");
      covered += judged.size();
      end = judged.to();
    }
    require(end <= order.size(), "a slice runs past the last state");
    require(covered == tally().states(), "the slices and their tallies disagree");
    if (stop == StopReason.TIME_BUDGET || (stop != null && tally().mismatches() > 0)) {
      return;
    }
    require(
        covered == order.size(),
        "%s of %s states came back".formatted(Text.count(covered), Text.count(order.size())));
    require(order.addsUpTo(tally().sumOfStates()), "the checksum of the judged states is wrong");
  }

  private static void require(boolean holds, String problem) {
    if (!holds) {
      throw new UnfinishedException(
          "The coverage check failed: " + problem + ". There is no verdict; run the audit again.");
    }
  }
}
