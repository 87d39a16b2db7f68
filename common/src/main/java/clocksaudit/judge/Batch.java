package clocksaudit.judge;

import java.io.IOException;
import java.util.function.BooleanSupplier;

/**
 * States that are to share one run of a program, and the terms on which they are judged.
 *
 * @param firstSize how many states to try first, which changes only the cost
 * @param required how many states must be answered even if the time budget has ended
 */
public record Batch(
    @SuppressWarnings("ArrayRecordComponent") long[] states,
    int firstSize,
    BooleanSupplier budgetHasEnded,
    int required,
    Listener listener) {
  /**
   * Hears at once of what must be remembered even if the task dies. An index is into the states.
   */
  public interface Listener {
    Listener NONE = new Listener() {};

    /** A new process went wrong at this state or a later one. */
    default void wentWrong(int index, JudgedAnswer judged) throws IOException {}

    /** A new process timed out before it answered this state. */
    default void timedOut(int index) throws IOException {}
  }

  /** All these states, however long they take. */
  public static Batch of(long... states) {
    return new Batch(states, states.length, () -> false, 0, Listener.NONE);
  }

  int size() {
    return states.length;
  }

  Batch firstAlone() {
    return new Batch(new long[] {states[0]}, 1, budgetHasEnded, required, listener);
  }

  Batch requiring(int answers) {
    return new Batch(states, firstSize, budgetHasEnded, Math.max(required, answers), listener);
  }

  boolean mayStopAfter(int answers) {
    return answers >= required && budgetHasEnded.getAsBoolean();
  }

  /** The budget ends a run only as an answer comes, and so never while the program is silent. */
  BatchRunner.StopRule stopRule() {
    return (answers, justAnswered) -> justAnswered && mayStopAfter(answers);
  }
}
