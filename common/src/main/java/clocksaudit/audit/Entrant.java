package clocksaudit.audit;

import clocksaudit.problem.Problem;
import clocksaudit.runner.Program;
import clocksaudit.solver.BuiltIn;
import clocksaudit.solver.Solver;
import java.io.Serializable;
import java.time.Duration;

/** The solver under audit, as a description that can travel to executors. */
public sealed interface Entrant extends Serializable {
  /** What the report calls the solver. */
  String label();

  /** Makes a solver for one thread. */
  interface Maker extends Serializable {
    Solver make(Problem problem);
  }

  /** A solver that runs in the executor's own process. */
  record InProcess(String label, Maker maker) implements Entrant {}

  /**
   * A program of the user's.
   *
   * @param hosted whether a host may run it in place of a new process
   */
  record External(Program program, Duration timeLimit, boolean hosted) implements Entrant {
    @Override
    public String label() {
      return program.label();
    }

    public External cold() {
      return new External(program, timeLimit, false);
    }
  }

  static Entrant of(BuiltIn builtIn) {
    return new InProcess(builtIn.toString(), builtIn::solver);
  }
}
