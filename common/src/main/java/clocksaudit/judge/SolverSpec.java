package clocksaudit.judge;

import clocksaudit.problem.Problem;
import clocksaudit.program.Program;
import clocksaudit.solver.BuiltIn;
import clocksaudit.solver.Solver;
import java.io.Serializable;
import java.time.Duration;

/** The solver under audit, as a description that can travel to executors. */
public sealed interface SolverSpec extends Serializable {
  /** What the report calls the solver. */
  String label();

  /** Makes a solver for one thread. */
  interface Factory extends Serializable {
    Solver make(Problem problem);
  }

  /** A solver that runs in the executor's own process. */
  record InProcess(String label, Factory factory) implements SolverSpec {}

  /**
   * A program of the user's.
   *
   * @param warm whether a host may run it in place of a new process
   */
  record External(Program program, Duration timeLimit, boolean warm) implements SolverSpec {
    @Override
    public String label() {
      return program.label();
    }

    public External cold() {
      return new External(program, timeLimit, false);
    }
  }

  static SolverSpec of(BuiltIn builtIn) {
    return new InProcess(builtIn.toString(), builtIn::solver);
  }
}
