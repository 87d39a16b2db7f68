package clocksaudit.job.spec;

import clocksaudit.analysis.TestCase;
import clocksaudit.problem.Problem;
import clocksaudit.report.Report;
import clocksaudit.tally.Attempt;
import clocksaudit.tally.Footprint;
import clocksaudit.tally.Tally;
import clocksaudit.text.Text;
import java.io.IOException;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The solver under audit, as a description that can travel to executors. This is all that the job
 * knows of it. The defaults suit a solver that has no files and runs in the executor's own process.
 */
public interface SolverSpec extends Serializable {
  /** What the log and the Spark UI call these solvers. */
  static String nameOf(List<SolverSpec> solvers) {
    return solvers.size() == 1
        ? Text.brief(solvers.get(0).label(), 60)
        : Text.count(solvers.size(), "solver");
  }

  /** What the report calls the solver. */
  String label();

  /** All about it that bears on a verdict, apart from the options. */
  String identity();

  /**
   * In a task: solves the states of a slice, and has the referee judge each answer.
   *
   * @throws BadInputException if the solver cannot start
   */
  void judge(SliceAttempt attempt) throws IOException, InterruptedException;

  /** Whether its identity changes when its code does. If not, no earlier run's work can be used. */
  default boolean isIdentified() {
    return true;
  }

  /** Why a finished audit of it may come out otherwise with the same inputs, if it may. */
  default Optional<String> whyUnrepeatable(Report stored) {
    return Optional.empty();
  }

  /**
   * Whether it runs in the executor's own process, where a state costs very little to hand over.
   */
  default boolean runsInProcess() {
    return true;
  }

  /** The most states that one run of it is given. */
  default int statesPerRun(Problem problem) {
    return 1;
  }

  /** Whether it may run in a reused process, whose results a new process can overrule. */
  default boolean hasProvisionalResults() {
    return false;
  }

  /** Empty unless it runs outside the executor's heap, with a limit on its memory. */
  default Optional<Footprint> footprint() {
    return Optional.empty();
  }

  /** The files on the driver that its tasks will ask {@link JobContext#localFile} for. */
  default List<Path> files() {
    return List.of();
  }

  /** In a task: the same failures, each with as short an input as still causes it. */
  default List<TestCase> shortenCases(Failures failures, List<TestCase> cases)
      throws IOException, InterruptedException {
    return cases;
  }

  /** In a task: another problem that the solver seems to solve, or a variant of the job's own. */
  default Optional<Suggestion> suggestProblem(Failures failures, List<Problem> others)
      throws IOException, InterruptedException {
    return Optional.empty();
  }

  /** What the report says of the solver, which has given these results. */
  default Description describe(Tally tally) {
    return new Description(null, false, null, List.of());
  }

  /** Ends whatever this JVM keeps of the solver between slices. */
  default void release() {}

  /**
   * The results of a solver that has failed.
   *
   * @param solver the solver's place in the job's list
   */
  record Failures(JobContext context, int solver, Tally tally, List<Attempt> attempts) {}

  /**
   * A problem under which the solver may pass.
   *
   * @param sentence says why, for the diagnosis
   */
  record Suggestion(Problem problem, String sentence) {}

  /**
   * A solver's part of the summary.
   *
   * @param sha256 the hash of its files, in case no task has found one
   * @param build the command that built it
   * @param hints likely causes of its failures, and things to try
   */
  record Description(
      @Nullable String sha256, boolean sandboxed, @Nullable String build, List<String> hints) {}
}
