package clocksaudit.job;

import static java.util.Objects.requireNonNullElse;

import clocksaudit.judge.SolverSpec;
import clocksaudit.judge.StopLimits;
import clocksaudit.order.Batches;
import clocksaudit.order.Range;
import clocksaudit.order.Slice;
import clocksaudit.order.SliceCutter;
import clocksaudit.order.StateOrder;
import clocksaudit.referee.Referee;
import clocksaudit.store.Journal;
import clocksaudit.tally.Ledger;
import clocksaudit.tally.Obstacle;
import clocksaudit.tally.SliceResult;
import clocksaudit.tally.SliceSummary;
import clocksaudit.tally.StopReason;
import clocksaudit.tally.Tally;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * The driver's record of one solver: what has been judged, what is left, and whether that makes a
 * verdict. It starts from what the journal holds, and knows nothing of Spark.
 */
final class SolverAudit {
  /** Guesses at the size of a slice, until one has been timed. */
  private static final long FIRST_SLICE = 1 << 18;

  private static final long FIRST_SLICE_OF_A_PROGRAM = 16;

  private static final Duration LAST_SLICES = Duration.ofSeconds(1);

  private final AuditOptions options;
  private final SolverSpec solver;
  private final Batches batches;
  private final StateOrder order;
  private final Referee referee;
  private final Journal journal;
  private final int edges;
  private final int cores;
  private final List<SliceResult> unsaved = new ArrayList<>();
  private Ledger ledger;
  private SliceCutter edgeSlices;
  private SliceCutter otherSlices;
  private boolean warm;
  private long required;
  private long spentMillis;

  /** When a quick check that has failed stops, in milliseconds since the epoch. */
  private long stopAt = StopLimits.UNLIMITED;

  private @Nullable Obstacle obstacle;

  SolverAudit(
      AuditOptions options,
      SolverSpec solver,
      StateOrder order,
      Referee referee,
      Journal journal,
      int cores)
      throws IOException {
    this.options = options;
    this.solver = solver;
    this.batches = options.batches(order, solver);
    this.order = order;
    this.referee = referee;
    this.journal = journal;
    this.edges = order.edges().length;
    this.cores = cores;
    warm = solver instanceof SolverSpec.External external && external.warm();
    if (warm && journal.hostRetirement().isPresent()) {
      warm = false;
      requireEdgeStates();
    }
    ledger = new Ledger(options.problem().puzzle(), order);
    journal.load(this::restore);
    edgeSlices = edgeSlices();
    otherSlices = otherSlices();
    requireUnexplainedTimeouts();
  }

  private void restore(SliceResult result) {
    Slice judged = result.summary().judged();
    spentMillis += result.millis();
    if (isTrusted(result) && !ledger.hasAnyOf(judged.from(), judged.to())) {
      ledger.add(result);
    }
  }

  /**
   * Once a warm host is retired, the slices that it ran are ignored. Their mismatches stay in the
   * journal.
   */
  private boolean isTrusted(SliceResult result) {
    return warm || !result.summary().warm();
  }

  /** The edge states all count as slice 0. */
  private SliceCutter edgeSlices() {
    List<Slice> parts =
        Slice.cut(0, edges, Math.min(edges, cores)).stream()
            .map(part -> new Slice(0, part.from(), part.to()))
            .toList();
    return SliceCutter.fixed(batches, ledger.gaps(0, edges), parts);
  }

  private SliceCutter otherSlices() {
    List<Range> gaps = ledger.gaps(edges, order.size());
    Integer slices = options.scope().slices();
    if (slices != null) {
      return SliceCutter.fixed(batches, gaps, Slice.cut(edges, order.size(), slices));
    }
    int number =
        ledger.summaries().stream()
            .map(SliceSummary::judged)
            .filter(judged -> judged.from() >= edges)
            .mapToInt(judged -> judged.number() + 1)
            .max()
            .orElse(0);
    long first = solver instanceof SolverSpec.External ? FIRST_SLICE_OF_A_PROGRAM : FIRST_SLICE;
    return SliceCutter.paced(
        batches, gaps, Math.min(order.size() / (2L * cores) + 1, first), number);
  }

  /** Has the edge states judged even if the time budget has ended. */
  void requireEdgeStates() {
    required = Math.max(required, edges);
  }

  private void requireUnexplainedTimeouts() throws IOException {
    required = Math.max(required, lastUnexplainedTimeout() + 1);
  }

  /** The last position at which a run has timed out and that has not been judged, or -1. */
  private long lastUnexplainedTimeout() throws IOException {
    return LongStream.of(journal.timeoutPositions())
        .filter(position -> !ledger.hasAnyOf(position, position + 1))
        .max()
        .orElse(-1);
  }

  /** How many states have yet to be handed out. */
  long statesLeft() {
    return obstacle != null || earlyStop() != null || System.currentTimeMillis() >= stopAt
        ? 0
        : edgeSlices.statesLeft() + otherSlices.statesLeft();
  }

  /** The other states wait for the edge states, which may show that there is no point in them. */
  boolean hasSliceReady() {
    return statesLeft() > 0 && (edgeSlices.statesLeft() > 0 || hasEdgeStates());
  }

  private boolean hasEdgeStates() {
    return ledger.gaps(0, edges).isEmpty();
  }

  private SliceCutter current() {
    return edgeSlices.statesLeft() > 0 ? edgeSlices : otherSlices;
  }

  /** Whether the slice that is ready must be judged even if the time budget has ended. */
  boolean nextSliceIsRequired() {
    return current().nextPosition() < required();
  }

  private long required() {
    return tally().mismatches() == 0 ? required : 0;
  }

  Slice nextSlice() {
    return current().next(cores, options.scope().longestSlice());
  }

  long expectedMillis(Slice slice) {
    return scheduleOf(slice).expectedMillis(slice);
  }

  private SliceCutter scheduleOf(Slice slice) {
    return slice.from() < edges ? edgeSlices : otherSlices;
  }

  /** The limits of a slice that has until this deadline, and this long at most. */
  StopLimits limits(long deadline, long millis) {
    return options
        .scope()
        .limits()
        .after(tally())
        .withTime(Math.min(deadline, stopAt), millis, required());
  }

  boolean isWarm() {
    return warm;
  }

  /** Takes what came back for a slice. */
  void add(Slice given, SliceResult result) {
    spentMillis += result.millis();
    if (!isTrusted(result)) {
      return;
    }
    if (result.obstacle() != null && result.obstacle().cause() == Obstacle.Cause.HOST_RETIRED) {
      retireHost();
      return;
    }
    scheduleOf(given)
        .finished(
            given, result.tally().states(), result.summary().elapsedMs(), resumeAt(given, result));
    obstacle = obstacle == null ? result.obstacle() : obstacle;
    if (result.tally().states() > 0) {
      ledger.add(result);
      unsaved.add(result);
    }
    if (options.scope().stopsAfterFailure() && tally().mismatches() > 0) {
      // The failure may have come at the very start of its slice.
      long left =
          Math.max(0, AuditScope.AFTER_FIRST_FAILURE.toMillis() - result.summary().elapsedMs());
      stopAt = Math.min(stopAt, System.currentTimeMillis() + left);
    }
  }

  /**
   * Where the part of a slice begins that is handed out again. If the budget has cut a run short,
   * the rest of its batch is skipped. Restarting in the middle could hide a bug that depends on the
   * earlier states.
   */
  private long resumeAt(Slice given, SliceResult result) {
    long end = result.summary().judged().to();
    boolean mayBeCut =
        options.scope().budget() != null && result.tally().mismatches() == 0 && end > given.from();
    return mayBeCut && end >= required ? batches.end(end - 1) : end;
  }

  private void retireHost() {
    warm = false;
    obstacle = null;
    unsaved.clear();
    ledger = new Ledger(options.problem().puzzle(), order);
    edgeSlices = edgeSlices();
    otherSlices = otherSlices();
    requireEdgeStates();
  }

  /**
   * Takes in what tasks wrote to the journal before they died. Call it when no slice is under way.
   */
  void catchUpWithJournal() throws IOException {
    if (warm && journal.hostRetirement().isPresent()) {
      retireHost();
    }
    requireUnexplainedTimeouts();
  }

  void save() throws IOException {
    if (!unsaved.isEmpty()) {
      journal.save(unsaved);
      unsaved.clear();
    }
  }

  /** Why so many states have failed that no more are to be judged, if they have. */
  @Nullable StopReason earlyStop() {
    if (obstacle != null && obstacle.cause() == Obstacle.Cause.HANGS) {
      return StopReason.SOLVER_HANGS;
    }
    // Slices that are under way get a moment to end by themselves, so that their states count.
    if (System.currentTimeMillis() - LAST_SLICES.toMillis() >= stopAt) {
      return StopReason.FIRST_FAILURE;
    }
    StopReason reason = options.scope().limits().reachedBy(tally());
    if (reason != null
        || options.scope().keepGoing()
        || tally().mismatches() == 0
        || !hasEdgeStates()) {
      return reason;
    }
    long oneMove =
        LongStream.of(order.edges()).filter(state -> referee.distance(state) == 1).count();
    return oneMove > 0 && tally().row(1).mismatches() == oneMove
        ? StopReason.ONE_MOVE_STATES
        : null;
  }

  /** The mismatches that attempts have seen but that no result has brought back. */
  List<Journal.Evidence> unreported() throws IOException {
    return journal.evidenceExcept(
        ledger.summaries().stream().map(SliceSummary::attempt).collect(Collectors.toSet()));
  }

  /** A solver has failed, or has passed, or has no verdict for a reason. */
  sealed interface Conclusion {
    /**
     * The ledger holds the verdict.
     *
     * @param stop null if all that was planned was judged
     */
    record Reached(@Nullable StopReason stop) implements Conclusion {}

    /** It has not failed, but it cannot pass. */
    record None(Obstacle why) implements Conclusion {}
  }

  /** Call it once, when judging is over. It throws if the slices do not cover what they should. */
  Conclusion conclude() throws IOException {
    StopReason stop = earlyStop();
    new LostEvidence(ledger, journal, referee).count(unreported());
    if (tally().mismatches() == 0) {
      if (obstacle != null || lastUnexplainedTimeout() >= 0) {
        return new Conclusion.None(requireNonNullElse(obstacle, Obstacle.UNEXPLAINED));
      } else if (!hasEdgeStates()) {
        return new Conclusion.None(Obstacle.NO_TIME_FOR_EDGE_STATES);
      }
    }
    if (tally().states() == order.size()) {
      stop = null;
    } else if (stop == null && System.currentTimeMillis() >= stopAt) {
      stop = StopReason.FIRST_FAILURE;
    } else if (stop == null && obstacle != null) {
      stop = StopReason.CANNOT_CONTINUE;
    } else if (stop == null && options.scope().budget() != null) {
      stop = StopReason.TIME_BUDGET;
    }
    ledger.checkCoverage(stop);
    return new Conclusion.Reached(stop);
  }

  /** The time that its tasks have taken, in this run and earlier ones. */
  long spentMillis() {
    return spentMillis;
  }

  AuditOptions options() {
    return options;
  }

  SolverSpec solver() {
    return solver;
  }

  StateOrder order() {
    return order;
  }

  Journal journal() {
    return journal;
  }

  Ledger ledger() {
    return ledger;
  }

  Tally tally() {
    return ledger.tally();
  }
}
