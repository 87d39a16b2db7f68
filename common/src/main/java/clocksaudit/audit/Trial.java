package clocksaudit.audit;

import clocksaudit.puzzle.Kind;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Gives some states to one run of a program, and judges what it answers. */
public interface Trial {
  /**
   * Runs the program once.
   *
   * @param graceNanos how long after its start the wait for an answer begins to count
   */
  Outcome run(long[] states, long graceNanos) throws IOException, InterruptedException;

  /** How a run went. */
  sealed interface Outcome {
    /** The answers that it gave, in order. */
    List<Verdict> verdicts();

    default boolean timedOut() {
      return this instanceof Failed failed && failed.fault().kind() == Kind.TIMED_OUT;
    }

    /** What went wrong first, or null if nothing did. */
    default @Nullable Verdict firstWrong() {
      return this instanceof Failed failed
          ? failed.fault()
          : verdicts().stream().filter(Verdict::isWrong).findFirst().orElse(null);
    }
  }

  /**
   * It ended well, with an answer for each state.
   *
   * @param longestWait the most nanoseconds without a new answer
   * @param blankLineAfter whether its last answer is followed by a blank line
   */
  record Answered(List<Verdict> verdicts, long nanos, long longestWait, boolean blankLineAfter)
      implements Outcome {}

  /**
   * We ended it, through no fault of its own: time was up, or its answers were too long to hold.
   */
  record Cut(List<Verdict> verdicts) implements Outcome {}

  /** It hit a limit, crashed, or did not give one answer for each state. */
  record Failed(List<Verdict> verdicts, Verdict fault) implements Outcome {}
}
