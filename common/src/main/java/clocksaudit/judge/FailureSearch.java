package clocksaudit.judge;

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
  private final PrefixRuns runs;
  private List<JudgedAnswer> answered = List.of();
  private boolean blankLineAfterAnswered;
  private int failingSize;
  private JudgedAnswer fault;
  private boolean failedAgain;

  private FailureSearch(PrefixRuns runs, int size, JudgedAnswer fault) {
    this.runs = runs;
    this.failingSize = size;
    this.fault = fault;
  }

  /** The judged answers up to the mismatch, given how a prefix of this size has failed. */
  static List<JudgedAnswer> find(PrefixRuns runs, int size, BatchRunner.Failed failed)
      throws IOException, InterruptedException {
    if (size == 1) {
      return List.of(failed.fault().with(Recurrence.FAILS_ALONE));
    }
    // A missing or extra line shifts the answers after it, so they say nothing of their states.
    boolean miscounted = failed.fault().kind() == MismatchKind.MALFORMED;
    int suspect =
        Math.min(size - 1, miscounted ? failed.rightAnswers() : failed.judgedAnswers().size());
    if (suspect == failed.judgedAnswers().size() && suspect == failed.rightAnswers()) {
      Optional<JudgedAnswer> own = runs.alone(suspect).firstWrong();
      if (own.isPresent()) {
        return PrefixRuns.endingWith(
            failed.judgedAnswers(), suspect, own.get().with(Recurrence.FAILS_ALONE));
      }
    }
    return new FailureSearch(runs, size, failed.fault()).bisect(suspect);
  }

  private List<JudgedAnswer> bisect(int suspect) throws IOException, InterruptedException {
    while (failingSize > answered.size() + 1) {
      if (runs.isOutOfTime()) {
        return endingWith(fault.withoutOutput().with(Recurrence.NOT_LOCATED));
      }
      // The prefixes that end just before and at the suspect come first.
      int size = suspect > answered.size() ? suspect : suspect + 1;
      tryPrefix(
          size > answered.size() && size < failingSize
              ? size
              : (answered.size() + failingSize) / 2);
    }
    return explainLastState();
  }

  private void tryPrefix(int size) throws IOException, InterruptedException {
    BatchRunner.Outcome outcome = runs.again(size);
    if (outcome instanceof BatchRunner.Answered whole) {
      answered = whole.judgedAnswers();
      blankLineAfterAnswered = whole.blankLineAfter();
    } else {
      failingSize = size;
    }
    if (outcome instanceof BatchRunner.Failed failed) {
      fault = failed.fault();
      failedAgain = true;
    }
  }

  private List<JudgedAnswer> explainLastState() throws IOException, InterruptedException {
    Optional<JudgedAnswer> own = runs.alone(answered.size()).firstWrong();
    if (own.isPresent()) {
      return endingWith(own.get().with(Recurrence.FAILS_ALONE));
    }
    if (answered.isEmpty()
        || !(failedAgain || runs.again(failingSize) instanceof BatchRunner.Failed)) {
      return runs.firstBadRun(Recurrence.NOT_REPEATED);
    }
    if (fault.kind() == MismatchKind.MALFORMED && blankLineAfterAnswered) {
      String why = "it adds a blank line, which shifts the answers after it";
      return PrefixRuns.endingWith(
          answered, answered.size() - 1, JudgedAnswer.ofFault(MismatchKind.MALFORMED, null, why));
    }
    return endingWith(fault.withoutOutput().with(Recurrence.RIGHT_ALONE));
  }

  private List<JudgedAnswer> endingWith(JudgedAnswer mismatch) {
    return PrefixRuns.endingWith(answered, answered.size(), mismatch);
  }
}
