package clocksaudit.program.judge;

import clocksaudit.puzzle.MismatchKind;
import clocksaudit.tally.Recurrence;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/**
 * If a run of many states has wrong answers, this finds out whether the states before them are part
 * of the fault.
 */
final class WrongAnswerSearch {
  /** Trying every wrong answer alone would take a process for each state. */
  private static final int TRIED_ALONE = 4;

  private WrongAnswerSearch() {}

  /** The same answers with what reruns have shown of them, or those up to a missing line. */
  static List<JudgedAnswer> explain(Batch batch, List<JudgedAnswer> answers)
      throws IOException, InterruptedException {
    // A missing line makes all later answers look wrong, even if an extra line makes up for it.
    int size = (int) answers.stream().takeWhile(answer -> !answer.isWrong()).count() + 1;
    if (size < answers.size() && !batch.isOutOfTime()) {
      JudgedRun run = batch.rerunPrefix(size);
      if (run.hasFailed() && run.fault().kind() == MismatchKind.MALFORMED) {
        return tryAlone(batch, FailureSearch.find(batch, run));
      } else if (run.isComplete() && run.lacksLastLine()) {
        return run.isAllRight()
            ? JudgedAnswer.shiftingTheRest("it prints no line for this board")
                .appendedTo(run.answers(), size - 1)
            : tryAlone(batch, run.answers());
      }
    }
    return tryAlone(batch, answers);
  }

  private static List<JudgedAnswer> tryAlone(Batch batch, List<JudgedAnswer> answers)
      throws IOException, InterruptedException {
    List<JudgedAnswer> explained = new ArrayList<>(answers);
    int triesLeft = TRIED_ALONE;
    Recurrence ofOthers = Recurrence.UNTRIED;
    for (int i = 1; i < answers.size(); i++) {
      JudgedAnswer answer = answers.get(i);
      if (!answer.isWrong() || answer.recurrence() != Recurrence.UNTRIED) {
        continue;
      }
      if (triesLeft-- <= 0 || batch.isOutOfTime()) {
        explained.set(i, answer.with(ofOthers));
      } else if (batch.runAlone(i).isAllRight()) {
        // The earlier states are to blame only if it fails after them every time.
        batch.rerunPrefix(i + 1);
        boolean recurs = !batch.wasSeenRight(i);
        explained.set(i, answer.with(recurs ? Recurrence.RIGHT_ALONE : Recurrence.NOT_REPEATED));
        ofOthers = recurs ? Recurrence.PROBABLY_RIGHT_ALONE : Recurrence.UNTRIED;
      }
    }
    return explained;
  }
}
