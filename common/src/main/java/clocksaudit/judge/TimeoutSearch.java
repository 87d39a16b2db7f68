package clocksaudit.judge;

import clocksaudit.program.TimeLimit;
import clocksaudit.tally.Recurrence;
import java.io.IOException;
import java.util.List;

/**
 * Finds out why a run of many states timed out. One state may be too slow, or the program may
 * buffer its output, and so be silent for as long as all its states take.
 *
 * <p>It runs ever longer prefixes. Each gets the time that the one before it took, plus one time
 * limit at most, so a state that is too slow cannot hide among the others. A state is a mismatch if
 * it times out twice alone, or twice as the only new state of a prefix. Only those deciding runs
 * need the full limit.
 */
final class TimeoutSearch {
  private static final int GROWTH = 8;

  /** The part of a time limit that the new states of a prefix are meant to take. */
  private static final double AIM = 0.6;

  private static final int NONE = Integer.MAX_VALUE;

  private final PrefixRuns runs;
  private final BatchRunner.TimedOut timeout;
  private final long limit;

  /** The longest prefix that has been answered in time, and how long that took. */
  private List<JudgedAnswer> answered;

  private long answeredNanos;

  /** The size of the shortest prefix that has timed out, unless it has been answered since. */
  private int shortestTimedOutPrefix;

  /** How long the prefix that ends with the first unanswered state took, start-up included. */
  private long baselineNanos;

  private boolean answersKeepComing;
  private boolean shorterPrefixTimedOut;

  private TimeoutSearch(PrefixRuns runs, BatchRunner.TimedOut timeout) {
    this.runs = runs;
    this.timeout = timeout;
    this.limit = runs.limitNanos();
    answered = timeout.judgedAnswers();
    answeredNanos = timeout.timing().lastAnswerNanos();
    shortestTimedOutPrefix = answered.size() + 1;
  }

  /**
   * The judged answers for a prefix that explains the time-out, or none if it stays unexplained.
   */
  static List<JudgedAnswer> explain(PrefixRuns runs, BatchRunner.TimedOut timeout)
      throws IOException, InterruptedException {
    runs.batch().listener().timedOut(timeout.judgedAnswers().size());
    return new TimeoutSearch(runs, timeout).search();
  }

  private List<JudgedAnswer> search() throws IOException, InterruptedException {
    while (answered.size() < runs.batch().size() && !mayStop()) {
      if (runs.isOutOfTime()) {
        return List.of();
      }
      boolean deciding = shortestTimedOutPrefix == answered.size() + 1;
      int size = nextSize();
      BatchRunner.Outcome outcome = deciding ? runs.alone(answered.size()) : probe(size);
      if (deciding && outcome.firstWrong().isPresent()) {
        return endingWith(outcome.firstWrong().get().with(Recurrence.FAILS_ALONE));
      } else if (deciding && size > 1) {
        outcome = decidingRuns(size);
      }
      if (outcome instanceof BatchRunner.Answered whole) {
        accept(whole);
      } else if (outcome instanceof BatchRunner.Failed failed) {
        return FailureSearch.find(runs, size, failed);
      } else if (!(outcome instanceof BatchRunner.TimedOut late)) {
        return afterStop(outcome);
      } else if (deciding && !shorterPrefixTimedOut) {
        return endingWith(late.fault().withoutOutput().with(Recurrence.RIGHT_ALONE));
      } else if (deciding || late.judgedAnswers().size() > answered.size()) {
        return explain(runs, late);
      } else {
        shortestTimedOutPrefix = size;
      }
    }
    return answered;
  }

  private int nextSize() {
    long step = 1;
    if (answersKeepComing) {
      step = runs.batch().size();
    } else if (newStates() > 1) {
      step =
          Math.max(
              1, Math.min((GROWTH - 1L) * newStates(), (long) (AIM * limit / nanosPerState())));
    }
    long halfway = ((long) shortestTimedOutPrefix - answered.size() + 1) / 2;
    return (int) Math.min(runs.batch().size(), answered.size() + Math.min(step, halfway));
  }

  /** How many states have been answered since the time-out. */
  private int newStates() {
    return answered.size() - timeout.judgedAnswers().size();
  }

  private double nanosPerState() {
    return Math.max(1, (double) (answeredNanos - baselineNanos) / (newStates() - 1));
  }

  /** A prefix that should be quick gets little time, so that a hang is soon narrowed down. */
  private BatchRunner.Outcome probe(int size) throws IOException, InterruptedException {
    long nanos = limit;
    if (newStates() > 1 && !answersKeepComing) {
      long expected = (long) (nanosPerState() * (size - answered.size()));
      nanos = Math.min(limit, limit / 10 + answeredNanos / 4 + 2 * expected);
    }
    return runs.prefix(
        size, new TimeLimit(nanos, answeredNanos), (answers, justAnswered) -> mayStop());
  }

  /**
   * Between its two tries the shorter prefix is timed again, in case the machine has slowed down.
   */
  private BatchRunner.Outcome decidingRuns(int size) throws IOException, InterruptedException {
    BatchRunner.Outcome outcome =
        runs.prefix(size, new TimeLimit(limit, answeredNanos), BatchRunner.StopRule.NEVER);
    if (!(outcome instanceof BatchRunner.TimedOut)) {
      return outcome;
    }
    BatchRunner.Outcome shorter = runs.again(size - 1);
    if (shorter instanceof BatchRunner.TimedOut) {
      // The times so far no longer hold, so the search starts again from this time-out.
      shorterPrefixTimedOut = true;
      return shorter;
    }
    return runs.prefix(
        size,
        new TimeLimit(limit, Math.max(answeredNanos, shorter.timing().nanos())),
        BatchRunner.StopRule.NEVER);
  }

  private void accept(BatchRunner.Answered prefix) {
    answered = prefix.judgedAnswers();
    answeredNanos = prefix.timing().nanos();
    baselineNanos = newStates() == 1 ? answeredNanos : baselineNanos;
    shortestTimedOutPrefix =
        answered.size() >= shortestTimedOutPrefix ? NONE : shortestTimedOutPrefix;
    answersKeepComing = answeredNanos > limit && prefix.timing().longestWait() < limit / 2;
  }

  /**
   * Past the budget, the search may stop once an answered prefix has taken half as long as the run
   * that timed out, not counting start-up. If a shorter prefix has timed out too, it must take as
   * long.
   */
  private boolean mayStop() {
    long timedOutRunNanos = timeout.timing().nanos();
    long needed =
        shortestTimedOutPrefix == NONE ? (baselineNanos + timedOutRunNanos) / 2 : timedOutRunNanos;
    return newStates() > 1 && answeredNanos >= needed && runs.batch().mayStopAfter(answered.size());
  }

  private List<JudgedAnswer> afterStop(BatchRunner.Outcome outcome) {
    if (outcome instanceof BatchRunner.Stopped
        && outcome.judgedAnswers().size() > answered.size()) {
      return outcome.judgedAnswers();
    }
    return mayStop() ? answered : List.of();
  }

  private List<JudgedAnswer> endingWith(JudgedAnswer mismatch) {
    return PrefixRuns.endingWith(answered, answered.size(), mismatch);
  }
}
