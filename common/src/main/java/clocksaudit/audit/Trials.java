package clocksaudit.audit;

import clocksaudit.referee.Referee;
import clocksaudit.runner.Runner;
import clocksaudit.runner.Runners;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A program on this executor, ready to be tried. Closing gives its runners back. */
public final class Trials implements AutoCloseable {
  private final Entrant.External entrant;
  private final Runners.Loan cold;
  private final Runners.@Nullable Loan hosted;
  private final List<ProgramTrial> made = new ArrayList<>();

  public Trials(Entrant.External entrant) throws IOException {
    this.entrant = entrant;
    this.cold = Runners.borrow(entrant.program(), false);
    this.hosted = entrant.hosted() ? Runners.borrow(entrant.program(), true) : null;
  }

  /** With a host, this many first runs are repeated in new processes. */
  public Blame blame(Referee referee, Quota quota, long runsToCheck) {
    Trial trial = trial(referee, cold, quota);
    if (hosted != null) {
      trial =
          new CheckedTrial(trial(referee, hosted, quota), trial, entrant.timeLimit(), runsToCheck);
    }
    return new Blame(trial, entrant.timeLimit());
  }

  /** A trial in new processes. */
  public Trial trial(Referee referee, Quota quota) {
    return trial(referee, cold, quota);
  }

  private Trial trial(Referee referee, Runners.Loan loan, Quota quota) {
    ProgramTrial trial = new ProgramTrial(referee, loan.runner(), entrant.timeLimit(), quota);
    made.add(trial);
    return trial;
  }

  /** The runner of new processes. */
  public Runner runner() {
    return cold.runner();
  }

  public void addCostTo(Tally tally) {
    made.forEach(trial -> tally.addCost(trial.cost()));
  }

  @Override
  public void close() {
    cold.close();
    if (hosted != null) {
      hosted.close();
    }
  }
}
