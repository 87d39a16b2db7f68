package clocksaudit.job;

import static java.util.Objects.requireNonNull;

import clocksaudit.order.Slice;
import clocksaudit.puzzle.Puzzle;
import clocksaudit.referee.Referee;
import clocksaudit.store.Journal;
import clocksaudit.store.SliceWriter;
import clocksaudit.tally.Ledger;
import clocksaudit.tally.Mismatch;
import clocksaudit.tally.PlacedMismatch;
import clocksaudit.tally.Recurrence;
import clocksaudit.tally.SliceResult;
import clocksaudit.tally.SliceSummary;
import clocksaudit.tally.Tally;
import java.io.IOException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Counts the mismatches of attempts whose results do not count, because they died, were cancelled,
 * or used a host that was retired. A solver that was wrong once has failed, whatever it answered
 * the next time.
 */
record LostEvidence(Ledger ledger, Journal journal, Referee referee) {

  void count(List<Journal.Evidence> unreported) throws IOException {
    List<SliceSummary> summaries = ledger.summaries();
    Map<SliceSummary, long[]> failedStates = new HashMap<>();
    for (Journal.Evidence evidence :
        unreported.stream().filter(seen -> seen.failure().isLocated()).toList()) {
      SliceSummary covering = covering(summaries, evidence);
      if (covering != null && !failedStates.containsKey(covering)) {
        failedStates.put(covering, journal.failedStates(List.of(covering)));
      }
      long[] failed = covering == null ? new long[0] : requireNonNull(failedStates.get(covering));
      if (Arrays.binarySearch(failed, evidence.failure().mismatch().state()) < 0) {
        add(evidence, covering);
      }
    }
    // A failure whose state was never found may be any of the mismatches, so it counts only
    // if there is no other.
    if (ledger.tally().mismatches() == 0 && !unreported.isEmpty()) {
      add(unreported.get(0), covering(summaries, unreported.get(0)));
    }
  }

  private static @Nullable SliceSummary covering(
      List<SliceSummary> summaries, Journal.Evidence evidence) {
    return summaries.stream()
        .filter(summary -> summary.judged().range().holds(evidence.failure().position()))
        .findFirst()
        .orElse(null);
  }

  /** A slice that covers the state has counted it already, with a right answer. */
  private void add(Journal.Evidence evidence, @Nullable SliceSummary covering) throws IOException {
    PlacedMismatch failure = evidence.failure();
    Mismatch mismatch = failure.mismatch();
    Puzzle puzzle = referee.problem().puzzle();
    Tally tally = new Tally(puzzle);
    try (SliceWriter writer = new SliceWriter(journal, puzzle)) {
      Slice judged;
      if (covering == null) {
        judged = new Slice(0, failure.position(), failure.position() + 1);
        tally.addState(mismatch.state(), mismatch.distance(), evidence.answer(), mismatch.kind());
        writer.answer(mismatch.state(), evidence.answer());
      } else {
        judged =
            new Slice(
                covering.judged().number(), covering.judged().from(), covering.judged().from());
        tally.addSecondAnswer(mismatch.state(), evidence.answer());
        failure = failure.with(Recurrence.RIGHT_ON_RETRY);
      }
      tally.addMismatch(failure, referee);
      writer.writeRow(failure.row());
      String executor = covering == null ? "driver" : covering.executor();
      ledger.add(
          new SliceResult(
              new SliceSummary(judged, 1, executor, 0, writer.name(), null, false),
              tally,
              0,
              null));
    }
  }
}
