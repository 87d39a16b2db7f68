package clocksaudit.judge;

import clocksaudit.program.TimeLimit;
import clocksaudit.puzzle.MismatchKind;
import clocksaudit.tally.Obstacle;
import clocksaudit.tally.Recurrence;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** Judges a batch in new processes, the only runs that can give FAILED. */
public final class NewProcessJudge implements BatchJudge {
  private static final int GROWTH = 8;

  /** Trying every wrong answer alone would take a process for each state. */
  private static final int WRONG_ANSWERS_TRIED_ALONE = 4;

  private final BatchRunner batchRunner;
  private final Duration timeLimit;

  public NewProcessJudge(BatchRunner batchRunner, Duration timeLimit) {
    this.batchRunner = batchRunner;
    this.timeLimit = timeLimit;
  }

  @Override
  public Result judge(Batch batch) throws IOException, InterruptedException {
    if (batch.size() == 1) {
      return judgeEach(batch);
    }
    PrefixRuns runs = new PrefixRuns(batchRunner, batch, timeLimit);
    List<JudgedAnswer> judgedAnswers = checkForMissingLine(runs, judgeMany(runs));
    List<JudgedAnswer> firstBadRun =
        runs.firstBadRun(judgedAnswers.isEmpty() ? Recurrence.UNTRIED : Recurrence.NOT_REPEATED);
    if (judgedAnswers.stream().noneMatch(JudgedAnswer::isWrong) && !firstBadRun.isEmpty()) {
      return new Result(firstBadRun, null);
    }
    return new Result(
        withFirstMismatchesTriedAlone(runs, judgedAnswers),
        judgedAnswers.isEmpty() ? Obstacle.UNEXPLAINED : null);
  }

  @Override
  public Result judgeEach(Batch batch) throws IOException, InterruptedException {
    List<JudgedAnswer> judged = new ArrayList<>();
    for (BatchRunner.Outcome first : batchRunner.runEach(batch.states(), TimeLimit.of(timeLimit))) {
      BatchRunner.Outcome outcome =
          first instanceof BatchRunner.TimedOut ? secondTry(batch, judged) : first;
      if (outcome instanceof BatchRunner.Inconclusive) {
        return new Result(judged, Obstacle.UNEXPLAINED);
      }
      judged.add(
          outcome
              .firstWrong()
              .map(wrong -> wrong.with(Recurrence.FAILS_ALONE))
              .orElseGet(() -> outcome.judgedAnswers().get(0)));
    }
    return new Result(judged, null);
  }

  /** The task may die in so long a run, so what is known by now goes to the journal first. */
  private BatchRunner.Outcome secondTry(Batch batch, List<JudgedAnswer> before)
      throws IOException, InterruptedException {
    for (int i = 0; i < before.size(); i++) {
      if (before.get(i).isWrong()) {
        batch.listener().wentWrong(i, before.get(i));
      }
    }
    batch.listener().timedOut(before.size());
    return batchRunner.run(
        new long[] {batch.states()[before.size()]},
        TimeLimit.of(timeLimit),
        BatchRunner.StopRule.NEVER);
  }

  private List<JudgedAnswer> judgeMany(PrefixRuns runs) throws IOException, InterruptedException {
    Batch batch = runs.batch();
    for (int size = Math.min(batch.firstSize(), batch.size());
        ;
        size = Math.min(GROWTH * size, batch.size())) {
      BatchRunner.Outcome outcome = runs.prefix(size, TimeLimit.of(timeLimit), batch.stopRule());
      if (outcome instanceof BatchRunner.Failed failed) {
        return FailureSearch.find(runs, size, failed);
      } else if (outcome instanceof BatchRunner.TimedOut timeout) {
        return TimeoutSearch.explain(runs, timeout);
      } else if (outcome instanceof BatchRunner.Inconclusive) {
        return List.of();
      } else if (outcome instanceof BatchRunner.Stopped
          || size == batch.size()
          || batch.mayStopAfter(size)) {
        return outcome.judgedAnswers();
      }
    }
  }

  /** A missing line makes all later answers look wrong, even if an extra line makes up for it. */
  private static List<JudgedAnswer> checkForMissingLine(
      PrefixRuns runs, List<JudgedAnswer> judgedAnswers) throws IOException, InterruptedException {
    int size = (int) judgedAnswers.stream().takeWhile(judged -> !judged.isWrong()).count() + 1;
    if (size < judgedAnswers.size()
        && !runs.isOutOfTime()
        && runs.again(size) instanceof BatchRunner.Failed failed
        && failed.fault().kind() == MismatchKind.MALFORMED) {
      return FailureSearch.find(runs, size, failed);
    }
    return judgedAnswers;
  }

  /** Finds out whether the states before a wrong answer are part of the fault. */
  private static List<JudgedAnswer> withFirstMismatchesTriedAlone(
      PrefixRuns runs, List<JudgedAnswer> judgedAnswers) throws IOException, InterruptedException {
    List<JudgedAnswer> tried = new ArrayList<>(judgedAnswers);
    int triesLeft = WRONG_ANSWERS_TRIED_ALONE;
    Recurrence ofOthers = Recurrence.UNTRIED;
    for (int i = 1; i < tried.size(); i++) {
      JudgedAnswer judged = tried.get(i);
      if (!judged.isWrong() || judged.recurrence() != Recurrence.UNTRIED) {
        continue;
      }
      if (triesLeft-- <= 0 || runs.isOutOfTime()) {
        tried.set(i, judged.with(ofOthers));
      } else if (runs.alone(i).isAllRight()) {
        tried.set(i, judged.with(Recurrence.RIGHT_ALONE));
        ofOthers = Recurrence.PROBABLY_RIGHT_ALONE;
      }
    }
    return tried;
  }
}
