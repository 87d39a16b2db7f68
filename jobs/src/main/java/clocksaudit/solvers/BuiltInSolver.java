package clocksaudit.solvers;

import clocksaudit.job.spec.SliceAttempt;
import clocksaudit.job.spec.SolverSpec;
import clocksaudit.judge.SolverJudge;
import clocksaudit.problem.Problem;
import clocksaudit.solver.BuiltIn;
import clocksaudit.solver.Solver;
import java.io.IOException;
import java.io.Serializable;

/** A solver that comes with the tool. */
public record BuiltInSolver(String label, Factory factory) implements SolverSpec {
  /** Makes a solver for one thread. */
  public interface Factory extends Serializable {
    Solver make(Problem problem);
  }

  public static BuiltInSolver of(BuiltIn builtIn) {
    return new BuiltInSolver(builtIn.toString(), builtIn::solver);
  }

  @Override
  public String identity() {
    return label;
  }

  @Override
  public void judge(SliceAttempt attempt) throws IOException, InterruptedException {
    Solver solver = factory.make(attempt.context().problem());
    attempt.startTiming();
    new SolverJudge(attempt.score(), solver).judge(attempt.assignment().slice());
  }
}
