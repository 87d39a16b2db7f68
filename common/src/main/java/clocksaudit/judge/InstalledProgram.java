package clocksaudit.judge;

import clocksaudit.program.Runner;
import clocksaudit.program.RunnerPool;
import clocksaudit.referee.Referee;
import clocksaudit.tally.PeakUsage;
import clocksaudit.tally.Tally;
import java.io.IOException;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** A program on this executor, ready to be judged. Closing gives its runners back. */
public final class InstalledProgram implements AutoCloseable {
  private final Duration timeLimit;
  private final RunnerPool.Loan cold;
  private final RunnerPool.@Nullable Loan warm;
  private final ProgramBatchRunner newProcesses;
  private final @Nullable ProgramBatchRunner warmHost;

  public InstalledProgram(SolverSpec.External solverSpec, Referee referee) throws IOException {
    timeLimit = solverSpec.timeLimit();
    cold = RunnerPool.borrow(solverSpec.program(), false);
    warm = solverSpec.warm() ? RunnerPool.borrow(solverSpec.program(), true) : null;
    newProcesses = new ProgramBatchRunner(referee, cold.runner());
    warmHost = warm == null ? null : new ProgramBatchRunner(referee, warm.runner());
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
  public void addUsageTo(Tally tally) {
    tally.addUsage(newProcesses.usage());
    PeakUsage warm = warmHost == null ? null : warmHost.usage();
    if (warm != null) {
      tally.addUsage(new PeakUsage(warm.slowestMs(), warm.slowestState(), null));
    }
  }

  @Override
  public void close() {
    cold.close();
    if (warm != null) {
      warm.close();
    }
  }
}
