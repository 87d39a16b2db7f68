package clocksaudit.judge;

import static java.util.Objects.requireNonNull;

import clocksaudit.order.Batches;
import clocksaudit.order.Range;
import clocksaudit.order.Slice;
import clocksaudit.order.StateOrder;
import clocksaudit.puzzle.Answer;
import clocksaudit.puzzle.MismatchKind;
import clocksaudit.referee.Referee;
import clocksaudit.solver.Solver;
import clocksaudit.tally.Mismatch;
import clocksaudit.tally.Obstacle;
import clocksaudit.tally.PlacedMismatch;
import clocksaudit.tally.Recurrence;
import clocksaudit.tally.Tally;
import java.io.IOException;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** Pulls the answers for one slice from a solver, and judges and tallies each once. */
public final class SliceJudge {
  /** A slice ends after about this long, done or not, so that little work is ever unrecorded. */
  private static final Duration LONGEST = Duration.ofSeconds(6);

  private static final Duration BETWEEN_CHECKS = Duration.ofMillis(10);
  private static final int MAX_BLOCK = 4096;
  private static final int MAX_SERIES = 400;

  private final Referee referee;
  private final StateOrder order;
  private final StopLimits limits;
  private final AttemptOutput rows;
  private final Tally tally;
  private final LongSupplier clock;
  private final long started;
  private long firstFailureAt;
  private boolean mismatchLimitReached;
  private @Nullable Obstacle obstacle;

  public SliceJudge(Referee referee, StateOrder order, StopLimits limits, AttemptOutput rows) {
    this(referee, order, limits, rows, System::currentTimeMillis);
  }

  /** The clock gives the milliseconds since the epoch. */
  public SliceJudge(
      Referee referee,
      StateOrder order,
      StopLimits limits,
      AttemptOutput rows,
      LongSupplier clock) {
    this.clock = clock;
    this.started = clock.getAsLong();
    this.referee = referee;
    this.order = order;
    this.limits = limits;
    this.rows = rows;
    this.tally = new Tally(referee.problem().puzzle());
  }

  /** Judges a solver in this process. The tally covers a prefix of the slice, usually all of it. */
  public Tally run(Slice slice, Solver solver) throws IOException, InterruptedException {
    long[] block = new long[MAX_BLOCK];
    Answer answer = new Answer();
    int size = 1;
    for (long from = slice.from(); from < slice.to() && goesOn(from); ) {
      int count = (int) Math.min(size, slice.to() - from);
      long before = System.nanoTime();
      order.fill(from, count, block);
      int prepared = solver.prepare(block, count);
      solveBlock(solver, from, block, prepared, answer);
      if (prepared < count) {
        break;
      }
      from += count;
      // The clock is read once a block, so blocks grow only while they are quick.
      size =
          System.nanoTime() - before < BETWEEN_CHECKS.toNanos()
              ? Math.min(2 * size, MAX_BLOCK)
              : Math.max(1, size / 2);
    }
    return tally;
  }

  private void solveBlock(Solver solver, long from, long[] block, int count, Answer answer)
      throws IOException {
    boolean listsMoves = referee.problem().format().listsMoves();
    for (int i = 0; i < count && !mismatchLimitReached; i++) {
      long state = block[i];
      answer.clear();
      try {
        solver.solve(state, answer);
      } catch (RuntimeException | AssertionError | StackOverflowError e) {
        answer.setFault(MismatchKind.CRASHED, null);
        answer.setCause(e.getClass().getSimpleName());
        answer.setDetail(e.toString());
      }
      int distance = referee.distance(state);
      MismatchKind kind = referee.judge(state, distance, answer);
      if (kind != null) {
        fail(failure(from + i, from + i, from + i + 1, new JudgedAnswer(answer, kind)), answer);
        if (solver.hasHung()) {
          obstacle = Obstacle.HANGS;
          mismatchLimitReached = true;
        }
      } else if (!listsMoves && answer.isMoves()) {
        // Only the count is kept, so that the digest matches that of a program that prints a count.
        answer.setCountOnly(distance);
      }
      tally.addState(state, distance, answer, kind);
      rows.answer(state, answer);
    }
  }

  /**
   * Judges a program, batch by batch. The tally covers a prefix of the slice, usually all of it.
   */
  public Tally run(Slice slice, Batches batches, BatchJudge judge)
      throws IOException, InterruptedException {
    return batches.most() == 1 ? runEach(slice, judge) : runBatches(slice, batches, judge);
  }

  /** Each state has its own process, but many are handed over at once while that goes well. */
  private Tally runEach(Slice slice, BatchJudge judge) throws IOException, InterruptedException {
    int count = 1;
    for (long from = slice.from(); from < slice.to() && goesOn(from); ) {
      long[] states = order.states(from, Math.min(from + count, slice.to()));
      int judged = count(from, states, judge.judgeEach(batch(from, states, states.length)));
      from += judged;
      count = Math.min(2 * judged, MAX_SERIES);
    }
    return tally;
  }

  private Tally runBatches(Slice slice, Batches batches, BatchJudge judge)
      throws IOException, InterruptedException {
    for (long from = slice.from(); from < slice.to() && goesOn(from); ) {
      long[] states = order.states(from, Math.min(batches.around(from).to(), slice.to()));
      // After a failure the rest go to a new process anyway, so the slice may end there.
      for (int firstSize = states.length; states.length > 0 && goesOn(from); ) {
        int judged = count(from, states, judge.judge(batch(from, states, firstSize)));
        from += judged;
        states = Arrays.copyOfRange(states, judged, states.length);
        // Failures often recur, so the next run first tries twice as many states as were just
        // judged.
        firstSize = 2 * judged;
      }
    }
    return tally;
  }

  private Batch batch(long from, long[] states, int firstSize) {
    int required = (int) Math.max(0, Math.min(states.length, required() - from));
    return new Batch(states, firstSize, this::isLate, required, listener(from, states.length));
  }

  /** Counts what was found of the states from this position on, and returns how many they are. */
  private int count(long from, long[] states, BatchJudge.Result result) throws IOException {
    obstacle = result.obstacle();
    if (obstacle != null && obstacle.cause() == Obstacle.Cause.HOST_RETIRED) {
      rows.hostRetired();
    }
    List<JudgedAnswer> judgedAnswers = result.judgedAnswers();
    for (int i = 0; i < judgedAnswers.size() && !mismatchLimitReached; i++) {
      JudgedAnswer judged = judgedAnswers.get(i);
      if (judged.isWrong()) {
        fail(failure(from + i, from, from + judgedAnswers.size(), judged), judged.answer());
      }
      tally.addState(states[i], referee.distance(states[i]), judged.answer(), judged.kind());
      rows.answer(states[i], judged.answer());
    }
    return judgedAnswers.size();
  }

  private Batch.Listener listener(long from, int size) {
    return new Batch.Listener() {
      @Override
      public void wentWrong(int index, JudgedAnswer judged) throws IOException {
        JudgedAnswer unlocated = judged.with(Recurrence.NOT_LOCATED);
        rows.unlocatedMismatch(
            failure(from + index, from, from + size, unlocated), judged.answer());
      }

      @Override
      public void timedOut(int index) throws IOException {
        rows.timedOut(from + index);
      }
    };
  }

  public Tally tally() {
    return tally;
  }

  /** What ended the slice early, other than its stop limits. */
  public @Nullable Obstacle obstacle() {
    return obstacle;
  }

  /** The mismatch at a position, in a run that was given this range of positions. */
  private PlacedMismatch failure(long position, long runFrom, long runTo, JudgedAnswer judged) {
    Mismatch mismatch =
        Mismatch.of(referee, order.at(position), requireNonNull(judged.kind()), judged.answer());
    Range run =
        judged.recurrence() == Recurrence.FAILS_ALONE
            ? Range.ofOne(position)
            : new Range(runFrom, runTo);
    return new PlacedMismatch(mismatch, position, run, judged.recurrence());
  }

  private void fail(PlacedMismatch failure, Answer answer) throws IOException {
    if (tally.mismatches() == 0) {
      firstFailureAt = clock.getAsLong();
    }
    tally.addMismatch(failure, referee);
    rows.mismatch(failure, answer);
    mismatchLimitReached = limits.reachedBy(tally) != null;
  }

  /** Whether the limits let the slice go on to this position. */
  public boolean goesOn(long position) throws InterruptedException {
    if (Thread.interrupted()) {
      throw new InterruptedException();
    }
    boolean ranTooLong = tally.states() > 0 && clock.getAsLong() - started > LONGEST.toMillis();
    return !mismatchLimitReached
        && obstacle == null
        && !ranTooLong
        && (position < required() || !isLate());
  }

  private long required() {
    return tally.mismatches() == 0 ? limits.requiredEnd() : 0;
  }

  private boolean isLate() {
    long now = clock.getAsLong();
    return limits.isLate(started, now)
        || (tally.mismatches() > 0 && now - firstFailureAt >= limits.afterFailure());
  }
}
