package clocksaudit.slice;

import clocksaudit.message.Text;
import clocksaudit.message.UnfinishedException;
import clocksaudit.puzzle.Puzzle;
import clocksaudit.referee.Distances;
import clocksaudit.tally.Tally;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Merges what the slices bring back, and checks that they covered each state exactly once. */
public final class Ledger {
  private final Selection selection;
  private final long stopAfter;
  private final Tally tally;
  private final List<Receipt> receipts = new ArrayList<>();

  public Ledger(Puzzle puzzle, Selection selection, long stopAfter) {
    this.stopAfter = stopAfter;
    this.selection = selection;
    this.tally = new Tally(puzzle);
  }

  public void add(Receipt receipt, Tally sliceTally) {
    receipts.add(receipt);
    tally.merge(sliceTally);
  }

  public Tally tally() {
    return tally;
  }

  public boolean hasEnoughMismatches() {
    return tally.mismatches() >= stopAfter;
  }

  public boolean failsEveryOneMoveState(Distances distances) {
    return tally.row(1).mismatches()
        == selection.edges().filter(state -> distances.of(state) == 1).count();
  }

  public Duration timePerState() {
    return Duration.ofMillis(receipts.stream().mapToLong(Receipt::elapsedMs).sum())
        .dividedBy(Math.max(1, tally.states()));
  }

  /** In order of position. */
  public List<Receipt> receipts() {
    return receipts.stream()
        .sorted(
            Comparator.comparing(
                Receipt::judged, Comparator.comparingInt(Slice::from).thenComparingInt(Slice::to)))
        .toList();
  }

  /** Only a run that was stopped for its mismatches may leave gaps. */
  public void checkCoverage(boolean stopped) {
    long covered = 0;
    int end = 0;
    for (Receipt receipt : receipts()) {
      Slice judged = receipt.judged();
      require(judged.from() >= end, "slice " + judged.number() + " overlaps another");
      covered += judged.size();
      end = judged.to();
    }
    require(end <= selection.size(), "a slice runs past the last state");
    require(covered == tally.states(), "the slices and their tallies disagree");
    if (stopped && tally.mismatches() > 0) {
      return;
    }
    require(
        covered == selection.size(),
        "%s of %s states came back".formatted(Text.count(covered), Text.count(selection.size())));
    require(
        !selection.isEveryState() || tally.sumOfStates() == covered * (covered - 1) / 2,
        "some state was judged in place of another");
  }

  private static void require(boolean holds, String problem) {
    if (!holds) {
      throw new UnfinishedException(
          "The coverage check failed: " + problem + ". There is no verdict; run the audit again.");
    }
  }
}
