package clocksaudit.program.judge;

import clocksaudit.puzzle.MismatchKind;
import clocksaudit.tally.Recurrence;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/**
 * If a run of many states crashes or miscounts its answers, this reruns shorter prefixes of its
 * input. The last state of the shortest prefix that fails is the mismatch. The verdict is FAILED
 * already; this only finds the state.
 */
final class FailureSearch {
  private FailureSearch() {}

  /** The answers up to the mismatch. Those before it are from a run that ended well. */
  static List<JudgedAnswer> find(Batch batch, JudgedRun failed)
      throws IOException, InterruptedException {
    if (failed.size() == 1) {
      return List.of(failed.fault().with(Recurrence.FAILS_ALONE));
    }
    // A missing or extra line shifts the answers after it, so they say nothing of their states.
    boolean miscounted = failed.fault().kind() == MismatchKind.MALFORMED;
    int suspect =
        Math.min(failed.size() - 1, miscounted ? failed.rightAnswers() : failed.answers().size());
    return bisect(batch, failed, suspect);
  }

  private static List<JudgedAnswer> bisect(Batch batch, JudgedRun failed, int suspect)
      throws IOException, InterruptedException {
    List<JudgedAnswer> answered = List.of();
    boolean endsWithBlankLine = false;
    JudgedAnswer fault = failed.fault();
    for (int failingSize = failed.size(); failingSize > answered.size() + 1; ) {
      if (batch.isOutOfTime()) {
        return fault
            .withoutOutput()
            .with(Recurrence.NOT_LOCATED)
            .appendedTo(answered, answered.size());
      }
      // The prefixes that end just before and at the suspect come first.
      int size = suspect > answered.size() ? suspect : suspect + 1;
      if (size <= answered.size() || size >= failingSize) {
        size = (answered.size() + failingSize) / 2;
      }
      JudgedRun run = batch.rerunPrefix(size);
      if (size == 1 && run.hasFailed()) {
        return find(batch, run);
      } else if (run.isComplete()) {
        answered = run.answers();
        endsWithBlankLine = run.endsWithBlankLine();
      } else {
        failingSize = size;
        fault = run.hasFailed() ? run.fault() : fault;
      }
    }
    return blameNextState(batch, answered, endsWithBlankLine);
  }

  private static List<JudgedAnswer> blameNextState(
      Batch batch, List<JudgedAnswer> answered, boolean endsWithBlankLine)
      throws IOException, InterruptedException {
    int index = answered.size();
    Optional<JudgedAnswer> own = batch.runAlone(index).firstWrong();
    if (own.isPresent()) {
      return own.get().with(Recurrence.FAILS_ALONE).appendedTo(answered, index);
    }
    // The earlier states are to blame only if it fails after them once more.
    JudgedRun again = batch.rerunPrefix(index + 1);
    if (index == 0 || !again.hasFailed()) {
      return batch.firstBadRun(Recurrence.NOT_REPEATED);
    }
    if (again.fault().kind() == MismatchKind.MALFORMED && endsWithBlankLine) {
      return JudgedAnswer.shiftingTheRest("it adds a blank line").appendedTo(answered, index - 1);
    }
    return again.fault().withoutOutput().with(Recurrence.RIGHT_ALONE).appendedTo(answered, index);
  }
}
