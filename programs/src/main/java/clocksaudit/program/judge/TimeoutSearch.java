package clocksaudit.program.judge;

import clocksaudit.program.launch.Runner;
import clocksaudit.program.launch.TimeLimit;
import clocksaudit.tally.Recurrence;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/**
 * Finds out why a run of many states timed out. One state may hang, or the program may buffer its
 * output, and so be silent for as long as all its states take. The search tells the two apart by
 * running ever longer prefixes of the batch.
 *
 * <p>Two rules keep it from passing a state that hangs every time. A time-out that does not recur
 * is no fault.
 *
 * <ol>
 *   <li>Only a state that was answered within the time limit can pass. The search returns only
 *       answers that a run gave in time. {@link #runPrefix} gives a run the time that the answered
 *       states took, and from then on no more than one limit for each wait. So a slow state gains
 *       no more than the amount by which the time of the others varies between runs.
 *   <li>No time-out is forgotten. The search ends with a mismatch, or with answers for the whole
 *       batch, since a program may hang only on an input of that size. If it must give up before
 *       then, it returns nothing, and there is no verdict.
 * </ol>
 *
 * <p>The size of each prefix and the shorter limit of a probe affect only how long the search
 * takes.
 */
final class TimeoutSearch {
  private static final int MAX_GROWTH = 8;

  /** The part of a time limit that the new states of a prefix are meant to take. */
  private static final double AIM = 0.6;

  private static final int NO_SUSPECT = Integer.MAX_VALUE;

  private final Batch batch;
  private final long limit;

  /** The longest prefix that has been answered in time. */
  private Prefix answered;

  /** If a state hangs, it is expected after the answered states and before this index. */
  private int suspectsEnd;

  /** The answers for the first states, the time that they took, and the longest wait for one. */
  private record Prefix(
      List<JudgedAnswer> answers, long nanos, long longestWait, boolean endedWell) {
    static final Prefix EMPTY = new Prefix(List.of(), 0, 0, true);

    static Prefix of(JudgedRun run) {
      return run.answers().isEmpty()
          ? EMPTY
          : new Prefix(
              run.answers(), run.answeredNanos(), run.timing().longestWait(), run.isComplete());
    }

    int size() {
      return answers.size();
    }
  }

  private TimeoutSearch(Batch batch, JudgedRun timedOut) {
    this.batch = batch;
    limit = batch.limitNanos();
    answered = Prefix.of(timedOut);
    suspectsEnd = answered.size() + 1;
  }

  /** The answers for a prefix that explains the time-out, or none if it stays unexplained. */
  static List<JudgedAnswer> explain(Batch batch, JudgedRun timedOut)
      throws IOException, InterruptedException {
    // The audit cannot pass until the position of a time-out has been judged.
    batch.noteTimeOut(batch.size() - 1);
    return new TimeoutSearch(batch, timedOut).search();
  }

  private List<JudgedAnswer> search() throws IOException, InterruptedException {
    while (answered.size() < batch.size() || !answered.endedWell()) {
      if (batch.isOutOfTime()) {
        return List.of();
      }
      Optional<List<JudgedAnswer>> finding =
          suspectsEnd == answered.size() + 1 ? decideOnSuspect() : probe();
      if (finding.isPresent()) {
        return finding.get();
      }
    }
    return answered.answers();
  }

  private JudgedRun runPrefix(int size, long waitNanos, Runner.StopRule stop)
      throws IOException, InterruptedException {
    return batch.runPrefix(size, new TimeLimit(Math.min(waitNanos, limit), answered.nanos()), stop);
  }

  /**
   * Moves the search on by a run of a prefix, or returns the answers with which the search ends.
   */
  private Optional<List<JudgedAnswer>> learnFrom(JudgedRun run)
      throws IOException, InterruptedException {
    if (run.hasFailed()) {
      return Optional.of(FailureSearch.find(batch, run));
    } else if (run.hitOutputLimit()) {
      // No run can give more answers than these. The other states go to a new run.
      return Optional.of(run.answers());
    } else if (run.isComplete()) {
      answered = Prefix.of(run);
      suspectsEnd = run.size() < suspectsEnd ? suspectsEnd : NO_SUSPECT;
    } else if (run.timedOut()) {
      suspectsEnd = run.size();
    } else {
      // The search is out of time, or the machine is too busy for any run to show anything.
      return Optional.of(List.of());
    }
    return Optional.empty();
  }

  /** A state is a mismatch if it times out alone, or twice as the only new state of a prefix. */
  private Optional<List<JudgedAnswer>> decideOnSuspect() throws IOException, InterruptedException {
    int suspect = answered.size();
    if (!answered.endedWell()) {
      // An answer counts only if its run ends well, and the run that gave these did not.
      JudgedRun before = batch.rerunPrefix(suspect);
      return before.timedOut() ? startAgain() : learnFrom(before);
    }
    JudgedRun alone = batch.runAlone(suspect);
    if (alone.firstWrong().isPresent()) {
      return blameSuspect(alone.firstWrong().get().with(Recurrence.FAILS_ALONE));
    }
    JudgedRun run = suspect == 0 ? alone : runPrefix(suspect + 1, limit, Runner.StopRule.NEVER);
    if (run.timedOut()) {
      // The machine may have slowed down, so the states before the suspect are timed again.
      JudgedRun before = batch.rerunPrefix(suspect);
      if (before.timedOut()) {
        return startAgain();
      } else if (before.isComplete() && before.timing().nanos() > answered.nanos()) {
        answered = Prefix.of(before);
      }
      run = runPrefix(suspect + 1, limit, Runner.StopRule.NEVER);
    }
    return run.timedOut()
        ? blameSuspect(run.fault().withoutOutput().with(Recurrence.RIGHT_ALONE))
        : learnFrom(run);
  }

  /**
   * For when the answered states have timed out, so that what was known of them no longer holds.
   */
  private Optional<List<JudgedAnswer>> startAgain() {
    answered = Prefix.EMPTY;
    suspectsEnd = 1;
    return Optional.empty();
  }

  private Optional<List<JudgedAnswer>> blameSuspect(JudgedAnswer mismatch) {
    return Optional.of(mismatch.appendedTo(answered.answers(), answered.size()));
  }

  /**
   * Runs a longer prefix, which adds at most half of the suspects. A time-out here only narrows the
   * search, so new states that should be quick get a short limit.
   */
  private Optional<List<JudgedAnswer>> probe() throws IOException, InterruptedException {
    double nanosPerState = Math.max(1.0, (double) answered.nanos()) / answered.size();
    // A program that flushes each answer needs no extra time, however many states it is given.
    boolean flushes = answered.nanos() > limit && answered.longestWait() < limit / 2;
    long step =
        flushes
            ? batch.size()
            : Math.min((MAX_GROWTH - 1L) * answered.size(), (long) (AIM * limit / nanosPerState));
    int more = (int) Math.max(1, Math.min(step, (suspectsEnd - answered.size()) / 2));
    long waitNanos = limit / 10 + (long) (2 * nanosPerState * more);
    return learnFrom(
        runPrefix(
            Math.min(answered.size() + more, batch.size()),
            waitNanos,
            (answers, justAnswered) ->
                batch.wouldBeOutOfTimeAfter((long) (answers * nanosPerState))));
  }
}
