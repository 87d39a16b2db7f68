package clocksaudit.analysis;

import static java.util.stream.Collectors.joining;

import clocksaudit.order.StateOrder;
import clocksaudit.referee.Referee;
import clocksaudit.tally.Mismatch;
import clocksaudit.tally.PlacedMismatch;
import clocksaudit.tally.Recurrence;
import java.io.Serializable;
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

  public static TestCase of(
      Referee referee, Mismatch mismatch, boolean rightAlone, long... states) {
    return new TestCase(
        mismatch,
        LongStream.of(states).mapToObj(Long::toString).collect(joining(" ")),
        referee.problem().format().testCaseFormat().input(states),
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

  public long[] stateNumbers() {
    return Stream.of(states.split(" ")).mapToLong(Long::parseLong).toArray();
  }
}
