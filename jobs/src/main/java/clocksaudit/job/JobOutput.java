package clocksaudit.job;

import clocksaudit.spark.Cluster;
import clocksaudit.spark.Shared;
import clocksaudit.store.HadoopFolder;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * What a job makes of its solvers' outcomes: one report for {@code run}, and a table for {@code
 * grade}.
 */
public interface JobOutput<T> {
  /**
   * Whether the solvers are a teacher's class. Each is then judged on the edge states however
   * little time is left, and its page links to that of the class.
   */
  boolean isGrading();

  /** All about the solvers that bears on the outcome, by the names that a user knows. */
  Map<String, String> identity(List<SolverSpec> solvers);

  /** Why the audit that stored this may come out otherwise with the same inputs, if it may. */
  Optional<String> whyUnrepeatable(T stored, List<SolverSpec> solvers);

  /** Where a solver's own report lies in the output. */
  HadoopFolder folderOf(String solver, HadoopFolder output);

  /** The commands that audit one solver by itself, if a command line can name it. */
  Optional<Commands> commandsFor(SolverSpec solver, Commands ofTheJob);

  T collect(List<SolverOutcome> outcomes, Cluster cluster, Shared<JobContext> context)
      throws InterruptedException;

  /** Writes what goes around the solvers' own reports, which are there already. */
  void write(T outcome, HadoopFolder output) throws IOException;

  T read(HadoopFolder output) throws IOException;
}
