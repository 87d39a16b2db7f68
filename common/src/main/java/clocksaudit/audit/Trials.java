package clocksaudit.audit;

import clocksaudit.referee.Referee;
import clocksaudit.runner.Runner;
import clocksaudit.runner.Runners;
import java.io.IOException;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** A program on this executor, ready to be tried. Closing gives its runners back. */
public final class Trials implements AutoCloseable {
  private final Duration timeLimit;
  private final Runners.Loan cold;
  private final Runners.@Nullable Loan hosted;
  private final ProgramTrial newProcesses;
  private final @Nullable ProgramTrial warmHost;

  public Trials(Entrant.External entrant, Referee referee) throws IOException {
    timeLimit = entrant.timeLimit();
    cold = Runners.borrow(entrant.program(), false);
    hosted = entrant.hosted() ? Runners.borrow(entrant.program(), true) : null;
    newProcesses = new ProgramTrial(referee, cold.runner());
    warmHost = hosted == null ? null : new ProgramTrial(referee, hosted.runner());
  }

  /** With a warm host, this many first runs are repeated in new processes. */
  public BatchJudge judge(long runsToRepeat) {
    return warmHost == null
        ? new NewProcessJudge(newProcesses, timeLimit)
        : new WarmHostJudge(warmHost, newProcesses, timeLimit, runsToRepeat);
  }

  /** The runner of new processes. */
  public Runner runner() {
    return cold.runner();
  }

  /** A warm host's memory is not the program's alone, so only its times count. */
  public void addCostTo(Tally tally) {
    tally.addCost(newProcesses.cost());
    Cost warm = warmHost == null ? null : warmHost.cost();
    if (warm != null) {
      tally.addCost(new Cost(warm.slowestMs(), warm.slowestState(), null));
    }
  }

  @Override
  public void close() {
    cold.close();
    if (hosted != null) {
      hosted.close();
    }
  }
}
