package clocksaudit.judge;

import clocksaudit.order.StateOrder;
import clocksaudit.puzzle.Answer;
import clocksaudit.puzzle.MismatchKind;
import clocksaudit.referee.Referee;
import clocksaudit.tally.Obstacle;
import clocksaudit.tally.PlacedMismatch;
import clocksaudit.tally.Tally;
import java.io.IOException;
import java.time.Duration;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Counts the states that one attempt at a slice has judged, stores their rows, and says when to
 * stop.
 */
public final class Scorekeeper {
  /** No new batch or block starts after this long, so that little work is ever unrecorded. */
  private static final Duration MAX_ATTEMPT_TIME = Duration.ofSeconds(6);

  private final Referee referee;
  private final StateOrder order;
  private final StopLimits limits;
  private final AttemptOutput output;
  private final Tally tally;
  private final LongSupplier clock;
  private final long started;
  private long firstFailureAt;
  private boolean hasEnoughMismatches;
  private @Nullable Obstacle obstacle;

  /** The clock gives the milliseconds since the epoch. */
  public Scorekeeper(
      Referee referee,
      StateOrder order,
      StopLimits limits,
      AttemptOutput output,
      LongSupplier clock) {
    this.referee = referee;
    this.order = order;
    this.limits = limits;
    this.output = output;
    this.tally = new Tally(referee.problem().puzzle());
    this.clock = clock;
    this.started = clock.getAsLong();
  }

  public Referee referee() {
    return referee;
  }

  public StateOrder order() {
    return order;
  }

  public AttemptOutput output() {
    return output;
  }

  /** The counts so far, which are of a prefix of the slice. */
  public Tally tally() {
    return tally;
  }

  /** Counts a judged state, with what is wrong with its answer, if anything. */
  public void addState(long state, int distance, Answer answer, @Nullable MismatchKind kind)
      throws IOException {
    tally.addState(state, distance, answer, kind);
    if (kind == null && referee.dependsOnUnstatedTies(state, answer)) {
      tally.noteUnstatedTies();
    }
    output.answer(state, answer);
  }

  /** A state that has failed is given to this method first, and then to {@link #addState}. */
  public void addMismatch(PlacedMismatch failure, Answer answer) throws IOException {
    if (tally.mismatches() == 0) {
      firstFailureAt = clock.getAsLong();
    }
    tally.addMismatch(failure, referee, order);
    output.mismatch(failure, answer);
    hasEnoughMismatches = limits.reachedBy(tally) != null;
  }

  /** Once this is true, no more states may be counted. */
  public boolean hasEnoughMismatches() {
    return hasEnoughMismatches;
  }

  /** Whether a time-out counts only if it happens again. */
  public boolean confirmsTimeOuts() {
    return limits.after(tally).failures().confirmedTimeOuts() > 0;
  }

  public void stop(Obstacle cause) {
    obstacle = cause;
  }

  /** What ended the slice early, other than its stop limits. */
  public @Nullable Obstacle obstacle() {
    return obstacle;
  }

  /**
   * Whether it has enough mismatches or an obstacle. This is asked for every state, where {@link
   * #obstacle} would add half to the time: the compiler does not inline a method whose result's
   * class is not loaded yet.
   */
  public boolean hasStopped() {
    return hasEnoughMismatches || obstacle != null;
  }

  /** Whether the limits let the slice go on to this position. */
  public boolean goesOn(long position) throws InterruptedException {
    if (Thread.interrupted()) {
      throw new InterruptedException();
    }
    boolean ranTooLong =
        tally.states() > 0 && clock.getAsLong() - started > MAX_ATTEMPT_TIME.toMillis();
    return !hasStopped() && !ranTooLong && !mayStopAt(position);
  }

  /** Whether the time is up, and no position from this one on is required. */
  public boolean mayStopAt(long position) {
    return (position >= limits.time().requiredEnd() || tally.mismatches() > 0) && isLate();
  }

  public boolean isLate() {
    long now = clock.getAsLong();
    return limits.time().isUp(started, now)
        || (tally.mismatches() > 0 && now - firstFailureAt >= limits.failures().millisAfterFirst());
  }
}
