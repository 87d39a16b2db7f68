package clocksaudit.judge;

import clocksaudit.program.TimeLimit;
import clocksaudit.tally.Recurrence;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Runs prefixes and single states of one batch in new processes. Every run goes through here, so
 * that none can go wrong without being remembered.
 */
final class PrefixRuns {
  /** Once the budget has ended, a search may take this many more time limits. */
  private static final int LIMITS_PAST_BUDGET = 10;

  private final BatchRunner batchRunner;
  private final Batch batch;
  private final long limitNanos;
  private List<JudgedAnswer> firstBadRun = List.of();
  private long longestNanos;
  private long nanosPastBudget;

  PrefixRuns(BatchRunner batchRunner, Batch batch, Duration timeLimit) {
    this.batchRunner = batchRunner;
    this.batch = batch;
    this.limitNanos = timeLimit.toNanos();
  }

  Batch batch() {
    return batch;
  }

  long limitNanos() {
    return limitNanos;
  }

  BatchRunner.Outcome prefix(int size, TimeLimit limit, BatchRunner.StopRule stop)
      throws IOException, InterruptedException {
    BatchRunner.Outcome outcome = run(Arrays.copyOf(batch.states(), size), limit, stop);
    longestNanos = Math.max(longestNanos, outcome.timing().nanos());
    if (firstBadRun.isEmpty()) {
      remember(outcome, size);
    }
    return outcome;
  }

  /** Reruns a prefix, allowing the longest time seen so far plus one time limit. */
  BatchRunner.Outcome again(int size) throws IOException, InterruptedException {
    return prefix(size, new TimeLimit(limitNanos, longestNanos), BatchRunner.StopRule.NEVER);
  }

  /** Runs one state in a process of its own. It has timed out only if it does so twice. */
  BatchRunner.Outcome alone(int index) throws IOException, InterruptedException {
    long[] state = {batch.states()[index]};
    TimeLimit limit = new TimeLimit(limitNanos, 0);
    BatchRunner.Outcome outcome = run(state, limit, BatchRunner.StopRule.NEVER);
    if (outcome instanceof BatchRunner.TimedOut) {
      batch.listener().timedOut(index);
      outcome = run(state, limit, BatchRunner.StopRule.NEVER);
    }
    if (outcome.firstWrong().isPresent()) {
      batch.listener().wentWrong(index, outcome.firstWrong().get());
    }
    return outcome;
  }

  private BatchRunner.Outcome run(long[] states, TimeLimit limit, BatchRunner.StopRule stop)
      throws IOException, InterruptedException {
    boolean pastBudget = batch.budgetHasEnded().getAsBoolean();
    BatchRunner.Outcome outcome = batchRunner.run(states, limit, stop);
    nanosPastBudget += pastBudget ? outcome.timing().nanos() : 0;
    return outcome;
  }

  private void remember(BatchRunner.Outcome outcome, int size) throws IOException {
    int right = outcome.rightAnswers();
    if (right < outcome.judgedAnswers().size()) {
      firstBadRun = endingWith(outcome.judgedAnswers(), right, outcome.judgedAnswers().get(right));
    } else if (outcome instanceof BatchRunner.Failed failed) {
      firstBadRun =
          endingWith(
              outcome.judgedAnswers(), Math.min(right, size - 1), failed.fault().withoutOutput());
    } else {
      return;
    }
    batch.listener().wentWrong(firstBadRun.size() - 1, firstBadRun.get(firstBadRun.size() - 1));
  }

  /** The first run that went wrong, up to its first mismatch. Empty if none has. */
  List<JudgedAnswer> firstBadRun(Recurrence recurrence) {
    int last = firstBadRun.size() - 1;
    return last < 0
        ? firstBadRun
        : endingWith(firstBadRun, last, firstBadRun.get(last).with(recurrence));
  }

  boolean isOutOfTime() {
    return nanosPastBudget >= LIMITS_PAST_BUDGET * limitNanos;
  }

  /** The judged answers before an index, and then one more. */
  static List<JudgedAnswer> endingWith(
      List<JudgedAnswer> judgedAnswers, int index, JudgedAnswer last) {
    List<JudgedAnswer> prefix = new ArrayList<>(judgedAnswers.subList(0, index));
    prefix.add(last);
    return prefix;
  }
}
