package clocksaudit.program.judge;

import clocksaudit.judge.Scorekeeper;
import clocksaudit.order.Batches;
import clocksaudit.order.Range;
import clocksaudit.order.Slice;
import clocksaudit.program.launch.Runner;
import clocksaudit.program.launch.TimeLimit;
import clocksaudit.tally.Digest;
import clocksaudit.tally.Obstacle;
import clocksaudit.tally.Recurrence;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Judges a program on one slice, batch by batch. A warm host can pass a batch, but only a new
 * process can fail one. If a new process does not do as the host did, the host is retired.
 *
 * @param warmHost null if every run is to be a new process
 */
public record ProgramJudge(
    Scorekeeper score, Duration timeLimit, Runner newProcesses, @Nullable Runner warmHost) {
  /** What a warm host has passed is provisional, and is withdrawn when the host is retired. */
  static final Obstacle HOST_RETIRED =
      new Obstacle(
          Obstacle.Cause.WITHDRAWN,
          "Every run will be a new process, which is slower, because the program behaves differently when its process is reused.");

  private static final int MAX_SERIES = 400;
  private static final int GROWTH = 8;

  public void judge(Slice slice, Batches batches) throws IOException, InterruptedException {
    int lastCount = 0;
    for (long from = slice.from(); from < slice.to() && score.goesOn(from); from += lastCount) {
      Range whole = batches.around(from);
      Range rest = new Range(from, Math.min(whole.to(), slice.to()));
      if (batches.most() == 1 && warmHost == null) {
        int count = Math.max(1, Math.min(2 * lastCount, MAX_SERIES));
        lastCount = judgeSeries(new Range(from, Math.min(from + count, slice.to())));
      } else if (from > Math.max(whole.from(), slice.from()) && 2L * lastCount < rest.size()) {
        // A run has just failed in this batch. Failures often recur, so the next run starts short.
        Batch batch = batch(rest);
        lastCount = batch.addToScore(inNewProcesses(batch, 2 * lastCount));
      } else {
        Batch batch = batch(rest);
        lastCount =
            batch.addToScore(
                warmHost == null
                    ? inNewProcesses(batch, batch.size())
                    : inWarmHost(warmHost, batch, checksHost(slice, batches, from)));
      }
    }
  }

  private Batch batch(Range positions) {
    return new Batch(score, newProcesses, TimeLimit.of(timeLimit), positions);
  }

  /** Gives each state a process of its own, and returns how many were judged. */
  private int judgeSeries(Range positions) throws IOException, InterruptedException {
    long[] states = score.order().states(positions.from(), positions.to());
    int count = 0;
    for (JudgedRun first :
        JudgedRun.series(newProcesses, score.referee(), states, TimeLimit.of(timeLimit))) {
      score.tally().addUsage(first.usage(/* withMemory= */ true));
      Batch one = batch(Range.ofOne(positions.from() + count));
      count += one.addToScore(answerOf(one.againIfTimedOut(0, first)));
    }
    return count;
  }

  /** For a run of one state. */
  private List<JudgedAnswer> answerOf(JudgedRun alone) {
    List<JudgedAnswer> answer =
        alone
            .firstWrong()
            .map(wrong -> List.of(wrong.with(Recurrence.FAILS_ALONE)))
            .orElse(alone.answers());
    if (answer.isEmpty()) {
      score.stop(Obstacle.UNEXPLAINED);
    }
    return answer;
  }

  /**
   * The answers for a prefix of the batch: all of it, or up to the first state that makes a run
   * fail, or as far as the time budget allows. If there are none, the slice cannot go on.
   */
  private List<JudgedAnswer> inNewProcesses(Batch batch, int firstSize)
      throws IOException, InterruptedException {
    if (batch.size() == 1) {
      return answerOf(batch.runAlone(0));
    }
    List<JudgedAnswer> answers =
        WrongAnswerSearch.explain(batch, runGrowingPrefixes(batch, firstSize));
    if (answers.stream().anyMatch(JudgedAnswer::isWrong)) {
      return answers;
    }
    // A run that went wrong counts, even if no later run did the same.
    List<JudgedAnswer> badRun =
        batch.firstBadRun(answers.isEmpty() ? Recurrence.UNTRIED : Recurrence.NOT_REPEATED);
    if (answers.isEmpty() && badRun.isEmpty()) {
      score.stop(Obstacle.UNEXPLAINED);
    }
    return badRun.isEmpty() ? answers : badRun;
  }

  private List<JudgedAnswer> runGrowingPrefixes(Batch batch, int firstSize)
      throws IOException, InterruptedException {
    JudgedRun run = batch.runPrefix(firstSize, TimeLimit.of(timeLimit), batch.stopRule());
    while (run.isComplete() && run.size() < batch.size() && !batch.mayStopAfter(run.size())) {
      int size = Math.min(GROWTH * run.size(), batch.size());
      run = batch.runPrefix(size, TimeLimit.of(timeLimit), batch.stopRule());
    }
    if (run.hasFailed()) {
      return FailureSearch.find(batch, run);
    } else if (run.timedOut()) {
      return TimeoutSearch.explain(batch, run);
    }
    return run.isComplete() || run.wasStopped() ? run.answers() : List.of();
  }

  /**
   * New processes repeat every edge state, and the first run of slices 1, 2, 3, 4, 8, 16 and so on.
   */
  private static boolean checksHost(Slice slice, Batches batches, long position) {
    return slice.from() < batches.edges()
        || (position == slice.from()
            && (slice.number() < 4 || Integer.bitCount(slice.number()) == 1));
  }

  private List<JudgedAnswer> inWarmHost(Runner host, Batch batch, boolean checksHost)
      throws IOException, InterruptedException {
    long trustedPeakKib = host.trustedPeakKib();
    // A run that needs more than half the time limit is too near the limit for a host to judge.
    TimeLimit half = TimeLimit.of(timeLimit.dividedBy(2));
    JudgedRun warm = JudgedRun.run(host, score.referee(), batch.states(), half, batch.stopRule());
    score.tally().addUsage(warm.usage(/* withMemory= */ false));
    if (!passes(warm)) {
      batch.requireAnswers(warm.rightAnswers() + 1);
    } else if (!checksHost && warm.peakKib() <= trustedPeakKib) {
      return warm.answers();
    }
    List<JudgedAnswer> cold = inNewProcesses(batch, batch.size());
    if (!cold.isEmpty() && !agree(batch, warm, cold)) {
      score.output().withdrawProvisionalResults();
      score.stop(HOST_RETIRED);
    }
    return cold;
  }

  private static boolean passes(JudgedRun run) {
    return (run.isComplete() || run.wasStopped()) && run.firstWrong().isEmpty();
  }

  private static boolean agree(Batch batch, JudgedRun warm, List<JudgedAnswer> cold) {
    if (passes(warm)) {
      return IntStream.range(0, Math.min(warm.answers().size(), cold.size()))
          .allMatch(i -> isSame(batch.states()[i], warm.answers().get(i), cold.get(i)));
    }
    if (warm.firstWrong().isEmpty() || cold.stream().anyMatch(JudgedAnswer::isWrong)) {
      return true;
    }
    // The host had only half of the time limit. So its time-out is not held against it if a new
    // process also waited more than a quarter of the limit for an answer.
    return warm.timedOut()
        && warm.rightAnswers() == warm.answers().size()
        && batch.longestWait() > batch.limitNanos() / 4;
  }

  private static boolean isSame(long state, JudgedAnswer warm, JudgedAnswer cold) {
    return !cold.isWrong() && Digest.of(state, warm.answer()) == Digest.of(state, cold.answer());
  }
}
