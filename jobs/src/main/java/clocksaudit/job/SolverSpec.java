package clocksaudit.job;

import clocksaudit.problem.Problem;
import clocksaudit.program.Program;
import clocksaudit.program.RunnerPool;
import clocksaudit.program.command.Command;
import clocksaudit.program.solverclass.SolverClass;
import clocksaudit.program.solverclass.SolverPool;
import clocksaudit.puzzle.MismatchKind;
import clocksaudit.report.Report;
import clocksaudit.solver.BuiltIn;
import clocksaudit.solver.Solver;
import clocksaudit.tally.StopReason;
import java.io.Serializable;
import java.time.Duration;
import java.util.Optional;
import java.util.UUID;

/** The solver under audit, as a description that can travel to executors. */
public sealed interface SolverSpec extends Serializable {
  /** What the report calls the solver. */
  String label();

  /** All about it that bears on a verdict, apart from the options. */
  String identity();

  /** Whether its identity changes when its code does. If not, no earlier run's work can be used. */
  default boolean isIdentified() {
    return true;
  }

  /** Why a finished audit of it may come out otherwise with the same inputs, if it may. */
  default Optional<String> whyUnrepeatable(Report stored) {
    return Optional.empty();
  }

  /**
   * The most memory that it may take on one core outside the executor's heap, if that is limited.
   */
  default Optional<Program.Footprint> footprint() {
    return Optional.empty();
  }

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
    public String identity() {
      return label;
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
    public String identity() {
      return label() + " " + type.classPath().sha256();
    }

    @Override
    public Optional<String> whyUnrepeatable(Report stored) {
      boolean ranOutOfMemory =
          stored.summary().stopReason() == StopReason.OUT_OF_MEMORY
              || stored.simplestOfEachKind().stream()
                  .anyMatch(row -> row.test().mismatch().kind() == MismatchKind.OUT_OF_MEMORY);
      return ranOutOfMemory
          ? Optional.of("the class ran out of memory, which depends on the size of the heap")
          : Optional.empty();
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
    public String identity() {
      return program.identity();
    }

    @Override
    public Optional<Program.Footprint> footprint() {
      return Optional.ofNullable(program.footprint());
    }

    @Override
    public boolean isIdentified() {
      return !(program instanceof Command command) || command.isIdentifiedByItsHash();
    }

    @Override
    public Optional<String> whyUnrepeatable(Report stored) {
      return program instanceof Command
          ? Optional.of("a command can depend on more than the files that the tool hashes")
          : Optional.empty();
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
