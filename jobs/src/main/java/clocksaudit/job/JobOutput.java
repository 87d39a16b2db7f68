package clocksaudit.job;

import clocksaudit.spark.Cluster;
import clocksaudit.store.Folder;
import java.io.IOException;
import java.util.List;

/**
 * What a job makes of its solvers' outcomes: one report for {@code run}, and a table for {@code
 * grade}.
 */
public interface JobOutput<T> {
  /** Whether every solver's edge states are judged even if that takes more than the time budget. */
  boolean requiresEdgeStates();

  /** Whether each report is one of a class, whose page it links to. */
  boolean isClass();

  /** Where a solver's own report lies in the output. */
  Folder folderOf(String solver, Folder output);

  T collect(List<SolverOutcome> outcomes, Cluster cluster, Progress progress)
      throws InterruptedException;

  /** Writes what goes around the solvers' own reports, which are there already. */
  void write(T outcome, Folder output) throws IOException;

  T read(Folder output) throws IOException;
}
