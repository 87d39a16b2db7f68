package clocksaudit.job;

import clocksaudit.problem.Problem;
import clocksaudit.program.Program;
import clocksaudit.program.RunnerPool;
import clocksaudit.program.solverclass.SolverClass;
import clocksaudit.program.solverclass.SolverPool;
import clocksaudit.solver.BuiltIn;
import clocksaudit.solver.Solver;
import java.io.Serializable;
import java.time.Duration;
import java.util.Map;
import java.util.UUID;

/** The solver under audit, as a description that can travel to executors. */
public sealed interface SolverSpec extends Serializable {
  /** What the report calls the solver. */
  String label();

  /** All about it that bears on a verdict, under the names by which a user would know each part. */
  Map<String, String> identity();

  /** The most states that one run of it is given. */
  int statesPerRun(Problem problem);

  /** Ends whatever this JVM keeps of the solver between slices. */
  default void release() {}

  /** Makes a solver for one thread. */
  interface Factory extends Serializable {
    Solver make(Problem problem);
  }

  /** A solver that runs in the executor's own process. */
  record InProcess(String label, Factory factory) implements SolverSpec {

    @Override
    public Map<String, String> identity() {
      return Map.of("the solver", label);
    }

    @Override
    public int statesPerRun(Problem problem) {
      return 1;
    }
  }

  /**
   * A class of the user's that runs in the executor's own process. The id tells this audit of it
   * from any other.
   */
  record JavaClass(UUID id, SolverClass type, Duration timeLimit) implements SolverSpec {
    /** Whether this is the process that copied its jars, as in local mode. */
    public boolean wasMadeInThisJvm() {
      return Program.isIdOfThisJvm(id);
    }

    @Override
    public String label() {
      return type.name();
    }

    @Override
    public Map<String, String> identity() {
      return Map.of(
          "the solver",
          label() + " " + type.classPath().sha256(),
          "--time-limit",
          timeLimit.toString());
    }

    @Override
    public int statesPerRun(Problem problem) {
      return 1;
    }

    @Override
    public void release() {
      SolverPool.close(id);
    }
  }

  /**
   * A program of the user's.
   *
   * @param warm whether a warm host may run it in place of a new process
   */
  record External(Program program, Duration timeLimit, boolean warm) implements SolverSpec {
    @Override
    public String label() {
      return program.label();
    }

    @Override
    public Map<String, String> identity() {
      return Map.of(
          "the solver", label() + " " + program.sha256() + " " + program.build(),
          "the sandbox", Boolean.toString(program.sandboxed()),
          "--time-limit", timeLimit.toString(),
          "--memory-limit", String.valueOf(program.memoryMib()),
          "--cold", Boolean.toString(!warm));
    }

    @Override
    public int statesPerRun(Problem problem) {
      return problem.format().cases();
    }

    @Override
    public void release() {
      RunnerPool.close(program);
    }
  }

  static SolverSpec of(BuiltIn builtIn) {
    return new InProcess(builtIn.toString(), builtIn::solver);
  }
}
