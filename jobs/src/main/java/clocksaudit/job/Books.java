package clocksaudit.job;

import static java.util.Objects.requireNonNull;

import clocksaudit.audit.Failure;
import clocksaudit.audit.Ledger;
import clocksaudit.audit.Mismatch;
import clocksaudit.audit.Receipt;
import clocksaudit.audit.Slice;
import clocksaudit.audit.Tally;
import clocksaudit.audit.Traits;
import clocksaudit.audit.Work;
import clocksaudit.puzzle.Puzzle;
import clocksaudit.spark.Cluster;
import clocksaudit.store.Attempt;
import clocksaudit.store.Journal;
import java.io.IOException;
import java.time.Duration;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The driver's record of one audit: the ledger, and the journal from which another run can restore
 * it.
 */
final class Books {
  /** Less work than this is done again sooner than it is resumed. */
  static final Duration WORTH_KEEPING = Duration.ofSeconds(1);

  private static final Duration BETWEEN_SAVES = Duration.ofSeconds(2);

  private final SliceTask task;
  private final Journal journal;
  private final Puzzle puzzle;
  private Ledger ledger;
  private Work unsaved;
  private long savedAt = System.nanoTime();

  /** Starts from what the journal holds. */
  Books(SliceTask task) throws IOException {
    this.task = task;
    this.journal = task.journal();
    this.puzzle = task.plan().problem().puzzle();
    ledger = new Ledger(puzzle, task.order());
    unsaved = Work.none(puzzle);
    journal.load(ledger::addIfNew);
  }

  Ledger ledger() {
    return ledger;
  }

  /** A verdict takes a mismatch, or at least the edge states. */
  boolean holdAVerdict() throws IOException {
    return ledger.tally().mismatches() > 0
        || ledger.gaps(0, task.order().edges().length).isEmpty()
        || !unreported().isEmpty();
  }

  void add(Work work) {
    ledger.add(work);
    unsaved.merge(work);
  }

  /** A short audit is over before it saves anything. */
  boolean isSaveDue() {
    return !unsaved.receipts().isEmpty() && System.nanoTime() - savedAt > BETWEEN_SAVES.toNanos();
  }

  void save() throws IOException {
    if (!unsaved.receipts().isEmpty()) {
      journal.save(unsaved);
    }
    unsaved = Work.none(puzzle);
    savedAt = System.nanoTime();
  }

  /** Forgets every answer so far, since a host gave them. */
  void restartCold() throws IOException {
    journal.restartCold();
    ledger = new Ledger(puzzle, task.order());
    unsaved = Work.none(puzzle);
  }

  /** The mismatches that attempts have seen but no receipt has brought back. */
  List<Attempt.Sighting> unreported() throws IOException {
    return journal.sightings(
        ledger.receipts().stream().map(Receipt::attempt).collect(Collectors.toSet()));
  }

  /**
   * Counts each mismatch that only a failed, cancelled or outrun attempt saw. A solver that was
   * wrong once has failed, whatever it answered the next time.
   */
  void adoptUnreported() throws IOException {
    List<Receipt> receipts = ledger.receipts();
    Map<Receipt, long[]> failedStates = new HashMap<>();
    for (Attempt.Sighting sighting : unreported()) {
      long position = sighting.failure().position();
      Receipt covering =
          receipts.stream()
              .filter(receipt -> receipt.judged().holds(position))
              .findFirst()
              .orElse(null);
      if (covering != null && !failedStates.containsKey(covering)) {
        failedStates.put(covering, journal.failedStates(List.of(covering)));
      }
      if (covering == null
          || Arrays.binarySearch(
                  requireNonNull(failedStates.get(covering)), sighting.failure().mismatch().state())
              < 0) {
        ledger.add(adopt(sighting, covering));
      }
    }
  }

  private Work adopt(Attempt.Sighting sighting, @Nullable Receipt covering) throws IOException {
    Failure failure = sighting.failure();
    Mismatch mismatch = failure.mismatch();
    Tally tally = new Tally(puzzle);
    try (Attempt attempt = new Attempt(journal, puzzle)) {
      Slice judged;
      if (covering == null) {
        judged = new Slice(0, failure.position(), failure.position() + 1);
        tally.addState(mismatch.state(), mismatch.distance(), sighting.answer(), mismatch.kind());
        attempt.answer(mismatch.state(), sighting.answer());
      } else {
        judged =
            new Slice(
                covering.judged().number(), covering.judged().from(), covering.judged().from());
        tally.addSecondAnswer(mismatch.state(), sighting.answer());
        String note = "it was answered right when its slice was run again";
        String detail = mismatch.detail().isEmpty() ? note : note + "; " + mismatch.detail();
        failure = new Failure(mismatch.withDetail(detail), failure.position(), failure.run());
      }
      tally.addMismatch(failure, new Traits(task.referee(), mismatch.state()));
      attempt.mismatch(failure, sighting.answer());
      return Work.of(
          new Receipt(
              judged,
              1,
              covering == null ? Cluster.executor() : covering.executor(),
              0,
              attempt.name(),
              null),
          tally);
    }
  }
}
