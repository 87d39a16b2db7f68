package clocksaudit.job.plan;

import clocksaudit.order.Batches;
import clocksaudit.tally.Ledger;
import java.util.stream.LongStream;

/**
 * The positions that must be judged before a solver can pass, even if its time is up. A task names
 * one in the journal when it has seen trouble there, such as a time-out, and has yet to find the
 * cause.
 */
final class RequiredPositions {
  private final Batches batches;
  private long[] fromJournal = {};
  private boolean hasEdgeStates;

  RequiredPositions(Batches batches) {
    this.batches = batches;
  }

  void addEdgeStates() {
    hasEdgeStates = true;
  }

  void setFromJournal(long[] positions) {
    fromJournal = positions;
  }

  boolean hasUnjudgedFromJournal(Ledger ledger) {
    return unjudgedFromJournal(ledger).findAny().isPresent();
  }

  /** Nothing more is required of a solver that has failed. */
  LongStream positions(Ledger ledger) {
    return ledger.tally().mismatches() > 0
        ? LongStream.empty()
        : LongStream.concat(
            LongStream.range(0, hasEdgeStates ? batches.edges() : 0), unjudgedFromJournal(ledger));
  }

  private LongStream unjudgedFromJournal(Ledger ledger) {
    return LongStream.of(fromJournal).filter(position -> !ledger.hasAnyOf(position, position + 1));
  }
}
