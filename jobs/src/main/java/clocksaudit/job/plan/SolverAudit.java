package clocksaudit.job.plan;

import static java.util.Objects.requireNonNullElse;

import clocksaudit.job.spec.AuditOptions;
import clocksaudit.job.spec.AuditScope;
import clocksaudit.job.spec.SolverSpec;
import clocksaudit.order.Batches;
import clocksaudit.order.Range;
import clocksaudit.order.Slice;
import clocksaudit.order.StateOrder;
import clocksaudit.referee.Referee;
import clocksaudit.store.Journal;
import clocksaudit.tally.Ledger;
import clocksaudit.tally.Obstacle;
import clocksaudit.tally.StopReason;
import clocksaudit.tally.Tally;
import clocksaudit.tally.TaskResult;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The driver's record of one solver's results, and what follows from them: which states are left,
 * and whether to stop. It starts from what the journal holds, and knows nothing of Spark or of a
 * clock. Instants are milliseconds since the epoch.
 */
public final class SolverAudit {

  private final int index;
  private final AuditOptions options;
  private final SolverSpec solver;
  private final Journal journal;
  private final StateOrder order;
  private final Batches batches;
  private final long oneMoveStates;
  private final RequiredPositions required;
  private final QuickStop quickStop;
  private Ledger ledger;
  private Pace pace = Pace.UNKNOWN;
  private boolean provisional;

  private @Nullable Obstacle obstacle;

  /** The index is the solver's place in the job's list. */
  public SolverAudit(
      int index,
      AuditOptions options,
      SolverSpec solver,
      Journal journal,
      StateOrder order,
      Referee referee)
      throws IOException {
    this.index = index;
    this.options = options;
    this.solver = solver;
    this.journal = journal;
    this.order = order;

    batches = options.batches(order, solver);
    required = new RequiredPositions(batches);
    quickStop = new QuickStop(order, referee);
    oneMoveStates = options.space().oneMoveStates();
    ledger = new Ledger(options.problem().puzzle(), order);
    provisional = solver.hasProvisionalResults();
    catchUpWithJournal();
  }

  /** Makes the edge states mandatory, even if the time budget has ended. */
  public void requireEdgeStates() {
    required.addEdgeStates();
  }

  /**
   * Takes a result that an earlier run saved. One that the time budget cut in mid-batch is left
   * out, so that a longer budget can judge that batch whole.
   */
  public void restore(TaskResult result) {
    Slice judged = result.attempt().judged();
    pace = pace.plusTime(result.millis());
    boolean wasCut =
        result.tally().mismatches() == 0 && batches.startFrom(judged.to()) != judged.to();
    if (isTrusted(result) && !wasCut && !ledger.hasAnyOf(judged.from(), judged.to())) {
      count(result);
    }
  }

  /** Takes a result that has just come back. */
  public void add(TaskResult result, long now) {
    pace = pace.plusTime(result.millis());
    if (!isTrusted(result)) {
      return;
    }
    if (result.withdraws()) {
      withdrawProvisionalResults();
      return;
    }
    obstacle = obstacle == null ? result.obstacle() : obstacle;
    if (result.tally().states() > 0) {
      count(result);
    }
    if (options.scope().stopsAfterFailure() && tally().mismatches() > 0) {
      quickStop.noteFailure(result.attempt(), now);
    }
  }

  private void count(TaskResult result) {
    ledger.add(result);
    // A solver in this process answers the edge states before JIT provisional-up, so that timing is
    // ignored.
    if (!solver.runsInProcess() || result.attempt().judged().from() >= batches.edges()) {
      pace = pace.withSample(result.attempt());
    }
  }

  /**
   * Provisional results are ignored once they are withdrawn. Their mismatches stay in the journal.
   */
  private boolean isTrusted(TaskResult result) {
    return provisional || !result.attempt().provisional();
  }

  private void withdrawProvisionalResults() {
    provisional = false;
    obstacle = null;
    ledger = new Ledger(options.problem().puzzle(), order);
    pace = Pace.UNKNOWN.plusTime(pace.totalMillis());
    requireEdgeStates();
  }

  /** Takes in what tasks have written to the journal, even those that gave no result. */
  void catchUpWithJournal() throws IOException {
    if (provisional && journal.areProvisionalResultsWithdrawn()) {
      withdrawProvisionalResults();
    }
    required.setFromJournal(journal.requiredPositions());
  }

  /**
   * The positions that may be handed out now. The other states wait for the edge states, which may
   * show that there is no point in them.
   *
   * <p>If the budget has cut a run short, the rest of its batch is skipped. Restarting in the
   * middle could hide a bug that depends on the earlier states.
   */
  List<Range> rangesToJudge() {
    List<Range> gaps = ledger.gaps(0, edgeStatesAreJudged() ? order.size() : batches.edges());
    if (options.scope().budget() == null || tally().mismatches() > 0) {
      return gaps;
    }
    return gaps.stream()
        .map(gap -> new Range(batches.startFrom(gap.from()), gap.to()))
        .filter(gap -> gap.size() > 0)
        .toList();
  }

  private boolean edgeStatesAreJudged() {
    return ledger.gaps(0, batches.edges()).isEmpty();
  }

  /** The batches that must be judged before the solver can pass, even if its time is up. */
  List<Range> requiredBatches() {
    return required.positions(ledger).mapToObj(batches::around).toList();
  }

  /** Where the required positions in this range end, or 0 if it has none. */
  long requiredEnd(Range range) {
    return required.positions(ledger).filter(range::holds).max().orElse(-1) + 1;
  }

  /** Why no more states are to be judged at this moment, apart from the time budget. */
  public @Nullable StopReason stopReason(long now) {
    AuditScope scope = options.scope();
    StopReason limit = scope.limits().reachedBy(tally());
    if (obstacle != null && obstacle.cause() == Obstacle.Cause.HANGS) {
      return StopReason.SOLVER_HANGS;
    } else if (obstacle != null && obstacle.cause() == Obstacle.Cause.SHARED_HEAP_FULL) {
      return StopReason.OUT_OF_MEMORY;
    } else if (limit != null) {
      return limit;
    } else if (!scope.keepGoing() && failsEveryOneMoveState()) {
      return StopReason.ONE_MOVE_STATES;
    } else if (now >= endOfQuickCheck()) {
      return StopReason.FIRST_FAILURE;
    }
    return obstacle == null ? null : StopReason.CANNOT_CONTINUE;
  }

  private boolean failsEveryOneMoveState() {
    return oneMoveStates > 0
        && tally().row(1).mismatches() == oneMoveStates
        && edgeStatesAreJudged();
  }

  /** Why a solver that has not failed cannot pass, if it cannot. Ask when judging is over. */
  public Optional<Obstacle> obstacleToVerdict() {
    if (tally().mismatches() > 0) {
      return Optional.empty();
    } else if (obstacle != null || required.hasUnjudgedFromJournal(ledger)) {
      return Optional.of(requireNonNullElse(obstacle, Obstacle.UNEXPLAINED));
    } else if (tally().dependsOnUnstatedTies()) {
      return Optional.of(Obstacle.UNSTATED_TIES);
    }
    return edgeStatesAreJudged() ? Optional.empty() : Optional.of(Obstacle.NO_TIME_FOR_EDGE_STATES);
  }

  /**
   * Why fewer states were judged than planned, if they were. Ask when judging is over. It throws if
   * the slices do not cover what they should.
   */
  public @Nullable StopReason checkCoverage(long now) {
    StopReason stop = null;
    if (tally().states() < order.size()) {
      stop = stopReason(now);
      stop = stop == null && options.scope().budget() != null ? StopReason.TIME_BUDGET : stop;
    }
    ledger.checkCoverage(stop);
    return stop;
  }

  /** The mismatches that attempts have seen but that no result has brought back. */
  public List<Journal.Evidence> unreported() throws IOException {
    return journal.evidenceExcept(ledger.names());
  }

  public int index() {
    return index;
  }

  public AuditOptions options() {
    return options;
  }

  public SolverSpec solver() {
    return solver;
  }

  public Journal journal() {
    return journal;
  }

  public StateOrder order() {
    return order;
  }

  Batches batches() {
    return batches;
  }

  public Ledger ledger() {
    return ledger;
  }

  public Tally tally() {
    return ledger.tally();
  }

  Pace pace() {
    return pace;
  }

  public boolean isProvisional() {
    return provisional;
  }

  /** When a quick check that has failed stops. */
  long endOfQuickCheck() {
    return quickStop.time(ledger);
  }
}
