package clocksaudit.program.trial;

import clocksaudit.analysis.TestCase;
import clocksaudit.order.StateOrder;
import clocksaudit.program.judge.JudgedRun;
import clocksaudit.referee.Referee;
import clocksaudit.tally.Mismatch;
import clocksaudit.tally.PlacedMismatch;
import clocksaudit.tally.Recurrence;
import java.io.IOException;
import java.time.Duration;
import java.util.Arrays;
import java.util.stream.LongStream;

/**
 * Finds the shortest input that shows a fault, as far as trials can before they run out of time.
 */
public record ShortestInput(
    Referee referee, StateOrder order, Experiment experiment, Duration timeLimit) {
  private static final int MAX_REMOVALS_TRIED = 32;

  public TestCase of(PlacedMismatch failure) throws IOException, InterruptedException {
    Mismatch mismatch = failure.mismatch();
    if (failure.run().size() == 1
        || failure.recurrence() == Recurrence.NOT_REPEATED
        || experiment.isLate()) {
      return TestCase.asItHappened(referee, order, failure);
    }
    JudgedRun alone = experiment.run(referee, timeLimit, mismatch.state());
    if (alone.firstWrong().isPresent()) {
      return TestCase.of(referee, mismatch, false, mismatch.state());
    } else if (!alone.isComplete() || mismatch.kind().isCostly()) {
      // A costly failure already ends the shortest prefix that fails, and each rerun would cost as
      // much.
      return TestCase.asItHappened(referee, order, failure);
    }
    long[] states = order.states(failure.run().from(), failure.position() + 1);
    JudgedRun again = experiment.run(referee, timeLimit, states);
    boolean recurs = failsLast(again);
    if (recurs) {
      states = withoutNeedless(shortestEnd(states));
      again = experiment.run(referee, timeLimit, states);
    }
    // The earlier states are to blame only if it fails after them every time.
    if (again.isComplete() && !failsLast(again)) {
      return TestCase.asItHappened(referee, order, failure.with(Recurrence.NOT_REPEATED));
    } else if (!recurs) {
      return TestCase.asItHappened(referee, order, failure);
    }
    String detail = Recurrence.RIGHT_ALONE.describe(states.length - 1, mismatch.detail());
    return TestCase.of(referee, mismatch.withDetail(detail), true, states);
  }

  private long[] shortestEnd(long[] states) throws IOException, InterruptedException {
    int passes = 1;
    int fails = states.length;
    while (fails - passes > 1) {
      int size = Math.min(2 * passes, (passes + fails) / 2);
      if (failsLast(Arrays.copyOfRange(states, states.length - size, states.length))) {
        fails = size;
      } else {
        passes = size;
      }
    }
    return Arrays.copyOfRange(states, states.length - fails, states.length);
  }

  /** Tries to do without ever smaller groups of the states between the first and the last. */
  private long[] withoutNeedless(long[] all) throws IOException, InterruptedException {
    long[] states = all;
    int tried = 0;
    for (int size = states.length - 2; size > 0; size /= 2) {
      for (int from = 1; from + size < states.length && tried++ < MAX_REMOVALS_TRIED; ) {
        long[] fewer =
            LongStream.concat(
                    Arrays.stream(states, 0, from),
                    Arrays.stream(states, from + size, states.length))
                .toArray();
        if (failsLast(fewer)) {
          states = fewer;
        } else {
          from += size;
        }
      }
    }
    return states;
  }

  private boolean failsLast(long[] states) throws IOException, InterruptedException {
    return !experiment.isLate() && failsLast(experiment.run(referee, timeLimit, states));
  }

  private static boolean failsLast(JudgedRun run) {
    return run.hasFailed()
        || (run.isComplete() && run.answers().get(run.answers().size() - 1).isWrong());
  }
}
