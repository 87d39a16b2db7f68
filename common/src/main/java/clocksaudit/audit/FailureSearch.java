package clocksaudit.audit;

import clocksaudit.puzzle.Kind;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/**
 * If a run of many states crashes or miscounts its answers, this reruns shorter prefixes of its
 * input. The last state of the shortest prefix that fails is the mismatch. The program has failed
 * whatever the search finds.
 */
final class FailureSearch {
  private final PrefixRuns runs;
  private List<Verdict> answered = List.of();
  private boolean blankLineAfterAnswered;
  private int failingSize;
  private Verdict fault;
  private boolean failedAgain;

  private FailureSearch(PrefixRuns runs, int size, Verdict fault) {
    this.runs = runs;
    this.failingSize = size;
    this.fault = fault;
  }

  /** The verdicts up to the mismatch, given how a prefix of this size has failed. */
  static List<Verdict> find(PrefixRuns runs, int size, Trial.Failed failed)
      throws IOException, InterruptedException {
    if (size == 1) {
      return List.of(failed.fault().with(Recurrence.FAILS_ALONE));
    }
    // A missing or extra line shifts the answers after it, so they say nothing of their states.
    boolean miscounted = failed.fault().kind() == Kind.MALFORMED;
    int suspect = Math.min(size - 1, miscounted ? failed.rightAnswers() : failed.verdicts().size());
    if (suspect == failed.verdicts().size() && suspect == failed.rightAnswers()) {
      Optional<Verdict> own = runs.alone(suspect).firstWrong();
      if (own.isPresent()) {
        return PrefixRuns.endingWith(
            failed.verdicts(), suspect, own.get().with(Recurrence.FAILS_ALONE));
      }
    }
    return new FailureSearch(runs, size, failed.fault()).bisect(suspect);
  }

  private List<Verdict> bisect(int suspect) throws IOException, InterruptedException {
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
    Trial.Outcome outcome = runs.again(size);
    if (outcome instanceof Trial.Answered whole) {
      answered = whole.verdicts();
      blankLineAfterAnswered = whole.blankLineAfter();
    } else {
      failingSize = size;
    }
    if (outcome instanceof Trial.Failed failed) {
      fault = failed.fault();
      failedAgain = true;
    }
  }

  private List<Verdict> explainLastState() throws IOException, InterruptedException {
    Optional<Verdict> own = runs.alone(answered.size()).firstWrong();
    if (own.isPresent()) {
      return endingWith(own.get().with(Recurrence.FAILS_ALONE));
    }
    if (answered.isEmpty() || !(failedAgain || runs.again(failingSize) instanceof Trial.Failed)) {
      return runs.evidence(Recurrence.NOT_REPEATED);
    }
    if (fault.kind() == Kind.MALFORMED && blankLineAfterAnswered) {
      String why = "it adds a blank line, which shifts the answers after it";
      return PrefixRuns.endingWith(
          answered, answered.size() - 1, Verdict.ofFault(Kind.MALFORMED, null, why));
    }
    return endingWith(fault.withoutOutput().with(Recurrence.RIGHT_ALONE));
  }

  private List<Verdict> endingWith(Verdict mismatch) {
    return PrefixRuns.endingWith(answered, answered.size(), mismatch);
  }
}
