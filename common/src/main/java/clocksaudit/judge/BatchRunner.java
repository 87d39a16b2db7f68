package clocksaudit.judge;

import clocksaudit.program.TimeLimit;
import clocksaudit.program.Timing;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/** Gives some states to one run of a program, and judges what it answers. */
public interface BatchRunner {
  Outcome run(long[] states, TimeLimit limit, StopRule stop)
      throws IOException, InterruptedException;

  /** Gives the first state a run of its own and, as far as that is cheap, each of the next. */
  default List<Outcome> runEach(long[] states, TimeLimit limit)
      throws IOException, InterruptedException {
    return List.of(run(new long[] {states[0]}, limit, StopRule.NEVER));
  }

  /** Is asked every few milliseconds whether to end a run that is within its limits. */
  interface StopRule {
    StopRule NEVER = (answers, justAnswered) -> false;

    boolean stops(int answers, boolean justAnswered);
  }

  /** How a run went. */
  sealed interface Outcome {
    /** The answers that it gave, in order. */
    List<JudgedAnswer> judgedAnswers();

    Timing timing();

    /** How many answers come before the first wrong one. */
    default int rightAnswers() {
      return (int) judgedAnswers().stream().takeWhile(judged -> !judged.isWrong()).count();
    }

    /** The fault of the run as a whole, or else its first wrong answer. */
    default Optional<JudgedAnswer> firstWrong() {
      return judgedAnswers().stream().filter(JudgedAnswer::isWrong).findFirst();
    }

    default boolean isAllRight() {
      return this instanceof Answered && firstWrong().isEmpty();
    }
  }

  /**
   * It ended well, with an answer for each state.
   *
   * @param blankLineAfter whether its last answer is followed by a blank line
   * @param needsExactPeak whether a new process must measure its memory, if a warm host ran it
   */
  record Answered(
      List<JudgedAnswer> judgedAnswers,
      Timing timing,
      boolean blankLineAfter,
      boolean needsExactPeak)
      implements Outcome {}

  /** It crashed, hit a limit other than time, or did not give one answer for each state. */
  record Failed(List<JudgedAnswer> judgedAnswers, Timing timing, JudgedAnswer fault)
      implements Outcome {
    @Override
    public Optional<JudgedAnswer> firstWrong() {
      return Optional.of(fault);
    }
  }

  /** It went too long without an answer. That counts against it only if it happens twice. */
  record TimedOut(List<JudgedAnswer> judgedAnswers, Timing timing, JudgedAnswer fault)
      implements Outcome {
    @Override
    public Optional<JudgedAnswer> firstWrong() {
      return Optional.of(fault);
    }
  }

  /**
   * We ended it through no fault of its own: by the stop rule, or as its output was too long to
   * hold.
   */
  record Stopped(List<JudgedAnswer> judgedAnswers, Timing timing) implements Outcome {}

  /**
   * It shows nothing more: the machine was too busy, or a warm host could not reproduce the run.
   */
  record Inconclusive(List<JudgedAnswer> judgedAnswers, Timing timing) implements Outcome {}
}
