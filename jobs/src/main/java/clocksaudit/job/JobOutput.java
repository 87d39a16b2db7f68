package clocksaudit.job;

import clocksaudit.job.spec.Commands;
import clocksaudit.job.spec.JobContext;
import clocksaudit.job.spec.SolverSpec;
import clocksaudit.report.Report;
import clocksaudit.spark.Cluster;
import clocksaudit.spark.Shared;
import clocksaudit.store.HadoopFolder;
import clocksaudit.tally.Obstacle;
import clocksaudit.tally.Tally;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What a job makes of its solvers' outcomes. For {@code run}, that is one solver's report. */
public interface JobOutput<T> {
  /** Whether each solver is judged on the edge states, however little time is left. */
  boolean requiresEdgeStates();

  /** Whether the diagnosis may suggest that a solver was written for another problem. */
  boolean maySuggestProblems();

  /** Why a solver with these results is to get no verdict, even though it has failed. */
  default Optional<Obstacle> excuse(Tally tally) {
    return Optional.empty();
  }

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

  /** Writes the views of one solver's report beside its tables. */
  void writeViews(Report report, HadoopFolder folder) throws IOException;

  /** Writes what goes around the solvers' own reports, which are there already. */
  void write(T outcome, HadoopFolder output) throws IOException;

  T read(HadoopFolder output) throws IOException;
}
