package clocksaudit.judge;

import clocksaudit.program.TimeLimit;
import clocksaudit.tally.Digest;
import clocksaudit.tally.Obstacle;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Judges a batch in a warm host, which can pass it but never fail it. Whatever else the host does,
 * new processes judge the batch instead. If they do not do as the host did, the host is retired.
 */
public final class WarmHostJudge implements BatchJudge {
  private final BatchRunner host;
  private final BatchRunner newProcesses;
  private final Duration timeLimit;
  private long runsToRepeat;
  private long longestWaitInNewProcess;

  /** The first runs, this many, are repeated in new processes even if they pass. */
  public WarmHostJudge(
      BatchRunner host, BatchRunner newProcesses, Duration timeLimit, long runsToRepeat) {
    this.host = host;
    this.newProcesses = newProcesses;
    this.timeLimit = timeLimit;
    this.runsToRepeat = runsToRepeat;
  }

  @Override
  public Result judge(Batch batch) throws IOException, InterruptedException {
    if (batch.firstSize() < batch.size()) {
      // The program has just failed in this batch, so the host would hardly pass the rest of it.
      return inNewProcesses(batch);
    }
    // A run that needs more than half the time limit is too near the limit for a host to judge.
    BatchRunner.Outcome warm =
        host.run(batch.states(), TimeLimit.of(timeLimit.dividedBy(2)), batch.stopRule());

    boolean repeat =
        runsToRepeat-- > 0
            || (warm instanceof BatchRunner.Answered answered && answered.needsExactPeak());
    if (passes(warm) && !repeat) {
      return new Result(warm.judgedAnswers(), null);
    }
    // Even past the budget, new processes must get as far as the state that the host did not pass.
    Result cold = inNewProcesses(passes(warm) ? batch : batch.requiring(warm.rightAnswers() + 1));
    return cold.obstacle() != null || agree(batch, warm, cold.judgedAnswers())
        ? cold
        : new Result(cold.judgedAnswers(), Obstacle.HOST_RETIRED);
  }

  private static boolean passes(BatchRunner.Outcome outcome) {
    return (outcome instanceof BatchRunner.Answered || outcome instanceof BatchRunner.Stopped)
        && outcome.firstWrong().isEmpty();
  }

  private Result inNewProcesses(Batch batch) throws IOException, InterruptedException {
    longestWaitInNewProcess = 0;
    BatchRunner timed =
        (states, limit, stop) -> {
          BatchRunner.Outcome outcome = newProcesses.run(states, limit, stop);
          longestWaitInNewProcess =
              Math.max(longestWaitInNewProcess, outcome.timing().longestWait());
          return outcome;
        };
    return new NewProcessJudge(timed, timeLimit).judge(batch);
  }

  private boolean agree(Batch batch, BatchRunner.Outcome warm, List<JudgedAnswer> cold) {
    if (passes(warm)) {
      return IntStream.range(0, Math.min(warm.judgedAnswers().size(), cold.size()))
          .allMatch(i -> isSame(batch.states()[i], warm.judgedAnswers().get(i), cold.get(i)));
    }
    if (warm.firstWrong().isEmpty() || cold.stream().anyMatch(JudgedAnswer::isWrong)) {
      return true;
    }
    // A run that was slow in the host is borne out by one that is nearly as slow in a new process.
    return warm instanceof BatchRunner.TimedOut
        && warm.rightAnswers() == warm.judgedAnswers().size()
        && longestWaitInNewProcess > timeLimit.toNanos() / 4;
  }

  private static boolean isSame(long state, JudgedAnswer warm, JudgedAnswer cold) {
    return !cold.isWrong() && Digest.of(state, warm.answer()) == Digest.of(state, cold.answer());
  }
}
