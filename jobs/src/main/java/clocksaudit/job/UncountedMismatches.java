package clocksaudit.job;

import clocksaudit.job.plan.SolverAudit;
import clocksaudit.order.Slice;
import clocksaudit.puzzle.Puzzle;
import clocksaudit.referee.Referee;
import clocksaudit.store.AttemptWriter;
import clocksaudit.store.Journal;
import clocksaudit.tally.Attempt;
import clocksaudit.tally.Mismatch;
import clocksaudit.tally.PlacedMismatch;
import clocksaudit.tally.Recurrence;
import clocksaudit.tally.Tally;
import clocksaudit.tally.TaskResult;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * The mismatches of attempts whose results do not count, because they died, were cancelled or were
 * withdrawn. A solver that was wrong once has failed, whatever it answered the next time.
 *
 * @param solver the solver's place in the job's list
 * @param counted the attempts whose results do count
 */
public record UncountedMismatches(
    int solver, List<Journal.Evidence> unreported, List<Attempt> counted) implements Serializable {
  public static UncountedMismatches of(SolverAudit audit) throws IOException {
    return new UncountedMismatches(audit.index(), audit.unreported(), audit.ledger().attempts());
  }

  /** The mismatches that are not among the rows that count. It reads rows, so a task does this. */
  public List<Journal.Evidence> missingFrom(Journal journal) throws IOException {
    Map<Long, Journal.Evidence> byState = new LinkedHashMap<>();
    Set<Attempt> covering = new HashSet<>();
    for (Journal.Evidence evidence : unreported) {
      if (evidence.failure().isLocated()) {
        byState.put(evidence.failure().mismatch().state(), evidence);
        covering(evidence).ifPresent(covering::add);
      }
    }
    journal.forEachFailedState(covering, byState::remove);
    return new ArrayList<>(byState.values());
  }

  /** Adds the missing mismatches to the solver's ledger and rows. */
  public void addToLedger(List<Journal.Evidence> missing, SolverAudit audit, Referee referee)
      throws IOException {
    for (Journal.Evidence evidence : missing) {
      add(evidence, audit, referee);
    }
    // A failure whose state was never found may be any of the mismatches, so it counts only
    // if there is no other.
    if (audit.tally().mismatches() == 0 && !unreported.isEmpty()) {
      add(unreported.get(0), audit, referee);
    }
  }

  private Optional<Attempt> covering(Journal.Evidence evidence) {
    return counted.stream()
        .filter(attempt -> attempt.judged().range().holds(evidence.failure().position()))
        .findFirst();
  }

  /**
   * If a counted attempt has judged the state as right, only the mismatch is added, as an attempt
   * of no states.
   */
  private void add(Journal.Evidence evidence, SolverAudit audit, Referee referee)
      throws IOException {
    Attempt covering = covering(evidence).orElse(null);
    PlacedMismatch failure = evidence.failure();
    Mismatch mismatch = failure.mismatch();
    Puzzle puzzle = referee.problem().puzzle();
    Tally tally = new Tally(puzzle);
    try (AttemptWriter writer = new AttemptWriter(audit.journal(), puzzle)) {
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
      tally.addMismatch(failure, referee, audit.order());
      writer.writeRow(failure.row());
      String executor = covering == null ? "driver" : covering.executor();
      audit
          .ledger()
          .add(
              new TaskResult(
                  new Attempt(judged, 1, executor, 0, writer.name(), null, false), tally, 0, null));
    }
  }
}
