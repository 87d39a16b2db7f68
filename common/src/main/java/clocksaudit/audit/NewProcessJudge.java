package clocksaudit.audit;

import clocksaudit.puzzle.Kind;
import clocksaudit.runner.TimeLimit;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** Judges a batch in new processes, which alone can fail a program. */
public final class NewProcessJudge implements BatchJudge {
  private static final int GROWTH = 8;

  /** Trying every wrong answer alone would take a process for each state. */
  private static final int WRONG_ANSWERS_TRIED_ALONE = 4;

  private final Trial trial;
  private final Duration timeLimit;

  public NewProcessJudge(Trial trial, Duration timeLimit) {
    this.trial = trial;
    this.timeLimit = timeLimit;
  }

  @Override
  public Result judge(Batch batch) throws IOException, InterruptedException {
    PrefixRuns runs = new PrefixRuns(trial, batch, timeLimit);
    List<Verdict> verdicts =
        batch.size() == 1 ? judgeOne(runs) : withoutShift(runs, judgeMany(runs));
    List<Verdict> evidence =
        runs.evidence(verdicts.isEmpty() ? Recurrence.UNTRIED : Recurrence.NOT_REPEATED);
    if (verdicts.stream().noneMatch(Verdict::isWrong) && !evidence.isEmpty()) {
      return new Result(evidence, null);
    }
    return new Result(
        withFirstMismatchesTriedAlone(runs, verdicts),
        verdicts.isEmpty() ? Obstacle.UNEXPLAINED : null);
  }

  private static List<Verdict> judgeOne(PrefixRuns runs) throws IOException, InterruptedException {
    Trial.Outcome outcome = runs.alone(0);
    return outcome
        .firstWrong()
        .map(wrong -> List.of(wrong.with(Recurrence.FAILS_ALONE)))
        .orElse(outcome.verdicts());
  }

  private List<Verdict> judgeMany(PrefixRuns runs) throws IOException, InterruptedException {
    Batch batch = runs.batch();
    for (int size = Math.min(batch.firstSize(), batch.size());
        ;
        size = Math.min(GROWTH * size, batch.size())) {
      Trial.Outcome outcome = runs.prefix(size, TimeLimit.of(timeLimit), batch.stopRule());
      if (outcome instanceof Trial.Failed failed) {
        return FailureSearch.find(runs, size, failed);
      } else if (outcome instanceof Trial.TimedOut timeout) {
        return TimeoutSearch.explain(runs, timeout);
      } else if (outcome instanceof Trial.Inconclusive) {
        return List.of();
      } else if (outcome instanceof Trial.Stopped
          || size == batch.size()
          || batch.mayStopAfter(size)) {
        return outcome.verdicts();
      }
    }
  }

  /** A missing line makes all later answers look wrong, even if an extra line makes up for it. */
  private static List<Verdict> withoutShift(PrefixRuns runs, List<Verdict> verdicts)
      throws IOException, InterruptedException {
    int size = (int) verdicts.stream().takeWhile(verdict -> !verdict.isWrong()).count() + 1;
    if (size < verdicts.size()
        && !runs.isOutOfTime()
        && runs.again(size) instanceof Trial.Failed failed
        && failed.fault().kind() == Kind.MALFORMED) {
      return FailureSearch.find(runs, size, failed);
    }
    return verdicts;
  }

  /** Finds out whether the states before a wrong answer are part of the fault. */
  private static List<Verdict> withFirstMismatchesTriedAlone(
      PrefixRuns runs, List<Verdict> verdicts) throws IOException, InterruptedException {
    List<Verdict> tried = new ArrayList<>(verdicts);
    int triesLeft = WRONG_ANSWERS_TRIED_ALONE;
    Recurrence ofOthers = Recurrence.UNTRIED;
    for (int i = 1; i < tried.size(); i++) {
      Verdict verdict = tried.get(i);
      if (!verdict.isWrong() || verdict.recurrence() != Recurrence.UNTRIED) {
        continue;
      }
      if (triesLeft-- <= 0 || runs.isOutOfTime()) {
        tried.set(i, verdict.with(ofOthers));
      } else if (runs.alone(i).isAllRight()) {
        tried.set(i, verdict.with(Recurrence.RIGHT_ALONE));
        ofOthers = Recurrence.PROBABLY_RIGHT_ALONE;
      }
    }
    return tried;
  }
}
