package clocksaudit.analysis;

import static java.util.stream.Collectors.joining;

import clocksaudit.judge.BatchRunner;
import clocksaudit.order.StateOrder;
import clocksaudit.referee.Referee;
import clocksaudit.tally.Mismatch;
import clocksaudit.tally.PlacedMismatch;
import clocksaudit.tally.Recurrence;
import java.io.IOException;
import java.io.Serializable;
import java.time.Duration;
import java.util.Arrays;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A failure as a test that anyone can run.
 *
 * @param states the numbers of the states in its input, with spaces between
 * @param input the whole input of one run
 * @param answer the whole right output for it
 * @param rightAlone whether the state is answered right in a process of its own; null in old
 *     reports
 */
public record TestCase(
    Mismatch mismatch, String states, String input, String answer, @Nullable Boolean rightAlone)
    implements Serializable {
  private static final int MAX_REMOVALS_TRIED = 32;

  private interface Rerun {
    BatchRunner.Outcome run(long[] states) throws IOException, InterruptedException;
  }

  public static TestCase of(
      Referee referee, Mismatch mismatch, boolean rightAlone, long... states) {
    return new TestCase(
        mismatch,
        LongStream.of(states).mapToObj(Long::toString).collect(joining(" ")),
        referee.problem().format().input(states),
        referee.rightOutput(states),
        rightAlone);
  }

  /** The whole run in which it happened, which shows the fault without any further trial. */
  public static TestCase asItHappened(Referee referee, StateOrder order, PlacedMismatch failure) {
    return of(
        referee,
        failure.row(),
        failure.recurrence() == Recurrence.RIGHT_ALONE,
        order.states(failure.run().from(), failure.run().to()));
  }

  /** The shortest input that trials find to show the fault, before they run out of time. */
  public static TestCase shortest(
      Referee referee,
      StateOrder order,
      PlacedMismatch failure,
      Experiment experiment,
      Duration timeLimit)
      throws IOException, InterruptedException {
    Mismatch mismatch = failure.mismatch();
    if (failure.run().size() == 1) {
      return asItHappened(referee, order, failure);
    }
    Rerun batchRunner = states -> experiment.run(referee, timeLimit, states);
    BatchRunner.Outcome alone = batchRunner.run(new long[] {mismatch.state()});
    if (alone.firstWrong().isPresent()) {
      return of(referee, mismatch, false, mismatch.state());
    }
    long[] states = order.states(failure.run().from(), failure.position() + 1);
    // A time-out is already the end of the shortest prefix that fails, and each rerun would cost
    // one.
    boolean costly = mismatch.kind().isCostly();
    if (!(alone instanceof BatchRunner.Answered) || !(costly || failsLast(batchRunner, states))) {
      return asItHappened(referee, order, failure);
    }
    long[] shortest =
        costly ? states : withoutNeedless(batchRunner, shortestEnd(batchRunner, states));
    String detail = Recurrence.RIGHT_ALONE.describe(shortest.length - 1, mismatch.detail());
    return of(referee, mismatch.withDetail(detail), true, shortest);
  }

  private static long[] shortestEnd(Rerun batchRunner, long[] states)
      throws IOException, InterruptedException {
    int passes = 1;
    int fails = states.length;
    while (fails - passes > 1) {
      int size = Math.min(2 * passes, (passes + fails) / 2);
      if (failsLast(batchRunner, Arrays.copyOfRange(states, states.length - size, states.length))) {
        fails = size;
      } else {
        passes = size;
      }
    }
    return Arrays.copyOfRange(states, states.length - fails, states.length);
  }

  /** Tries to do without ever smaller groups of the states between the first and the last. */
  private static long[] withoutNeedless(Rerun batchRunner, long[] all)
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
        if (failsLast(batchRunner, fewer)) {
          states = fewer;
        } else {
          from += size;
        }
      }
    }
    return states;
  }

  private static boolean failsLast(Rerun batchRunner, long[] states)
      throws IOException, InterruptedException {
    BatchRunner.Outcome outcome = batchRunner.run(states);
    return outcome instanceof BatchRunner.Answered
        ? outcome.judgedAnswers().get(states.length - 1).isWrong()
        : outcome instanceof BatchRunner.Failed;
  }

  public long[] stateNumbers() {
    return Stream.of(states.split(" ")).mapToLong(Long::parseLong).toArray();
  }
}
