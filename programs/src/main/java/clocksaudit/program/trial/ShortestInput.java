package clocksaudit.program.trial;

import clocksaudit.analysis.TestCase;
import clocksaudit.order.StateOrder;
import clocksaudit.program.judge.JudgedAnswer;
import clocksaudit.program.judge.JudgedRun;
import clocksaudit.puzzle.MismatchKind;
import clocksaudit.referee.Referee;
import clocksaudit.tally.Mismatch;
import clocksaudit.tally.PlacedMismatch;
import clocksaudit.tally.Recurrence;
import java.io.IOException;
import java.time.Duration;
import java.util.Arrays;
import java.util.Optional;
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
        || failure.recurrence() == Recurrence.NEEDS_LATER_STATES
        || experiment.isLate()) {
      return TestCase.asItHappened(referee, order, failure);
    }
    JudgedRun alone = experiment.run(referee, timeLimit, mismatch.state());
    if (failsLast(alone, mismatch.kind())) {
      return TestCase.of(referee, mismatch, false, mismatch.state());
    } else if (!alone.isAllRight() || mismatch.kind().isCostly()) {
      // It fails alone in another way, or each rerun would use up a whole limit of time or memory.
      return TestCase.asItHappened(referee, order, failure);
    }
    long[] states = order.states(failure.run().from(), failure.position() + 1);
    JudgedRun again = experiment.run(referee, timeLimit, states);
    boolean recurs = states.length > 1 && failsLast(again, mismatch.kind());
    if (recurs) {
      states = withoutNeedless(shortestFailingSuffix(states, mismatch.kind()), mismatch.kind());
      again = experiment.run(referee, timeLimit, states);
    }
    // The earlier states are to blame only if it fails after them every time.
    if (again.isComplete() && !failsLast(again, mismatch.kind())) {
      return TestCase.asItHappened(referee, order, failure.with(Recurrence.NOT_REPEATED));
    } else if (!recurs) {
      return TestCase.asItHappened(referee, order, failure);
    }
    String detail = Recurrence.RIGHT_ALONE.describe(states.length - 1, mismatch.detail());
    return TestCase.of(referee, mismatch.withDetail(detail), true, states);
  }

  private long[] shortestFailingSuffix(long[] states, MismatchKind kind)
      throws IOException, InterruptedException {
    int passingSize = 1;
    int failingSize = states.length;
    while (failingSize - passingSize > 1) {
      int size = Math.min(2 * passingSize, (passingSize + failingSize) / 2);
      if (failsLast(Arrays.copyOfRange(states, states.length - size, states.length), kind)) {
        failingSize = size;
      } else {
        passingSize = size;
      }
    }
    return Arrays.copyOfRange(states, states.length - failingSize, states.length);
  }

  /** Tries to do without ever smaller groups of the states between the first and the last. */
  private long[] withoutNeedless(long[] all, MismatchKind kind)
      throws IOException, InterruptedException {
    long[] states = all;
    int tried = 0;
    for (int size = states.length - 2; size > 0; size /= 2) {
      for (int from = 1; from + size < states.length && tried++ < MAX_REMOVALS_TRIED; ) {
        long[] fewer =
            LongStream.concat(
                    Arrays.stream(states, 0, from),
                    Arrays.stream(states, from + size, states.length))
                .toArray();
        if (failsLast(fewer, kind)) {
          states = fewer;
        } else {
          from += size;
        }
      }
    }
    return states;
  }

  private boolean failsLast(long[] states, MismatchKind kind)
      throws IOException, InterruptedException {
    return !experiment.isLate() && failsLast(experiment.run(referee, timeLimit, states), kind);
  }

  /** Whether the run as a whole, or else its last answer, has this kind of fault. */
  private static boolean failsLast(JudgedRun run, MismatchKind kind) {
    Optional<JudgedAnswer> last =
        run.isComplete()
            ? Optional.of(run.answers().get(run.answers().size() - 1))
            : run.firstWrong();
    return last.filter(answer -> answer.kind() == kind).isPresent();
  }
}
