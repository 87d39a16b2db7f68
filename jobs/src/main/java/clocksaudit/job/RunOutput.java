package clocksaudit.job;

import clocksaudit.job.spec.Commands;
import clocksaudit.job.spec.JobContext;
import clocksaudit.job.spec.SolverSpec;
import clocksaudit.report.Report;
import clocksaudit.report.view.JUnitXml;
import clocksaudit.report.view.ReportPage;
import clocksaudit.spark.Cluster;
import clocksaudit.spark.Shared;
import clocksaudit.store.HadoopFolder;
import clocksaudit.tally.Obstacle;
import clocksaudit.text.BadInputException;
import clocksaudit.text.UnfinishedException;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The output of {@code run}: the report of its one solver. */
public final class RunOutput implements JobOutput<Report> {

  @Override
  public boolean requiresEdgeStates() {
    return false;
  }

  @Override
  public boolean maySuggestProblems() {
    return true;
  }

  @Override
  public Map<String, String> identity(List<SolverSpec> solvers) {
    return Map.of("the solver", solvers.get(0).identity());
  }

  @Override
  public Optional<String> whyUnrepeatable(Report stored, List<SolverSpec> solvers) {
    return solvers.get(0).whyUnrepeatable(stored);
  }

  @Override
  public HadoopFolder folderOf(String solver, HadoopFolder output) {
    return output;
  }

  @Override
  public Optional<Commands> commandsFor(SolverSpec solver, Commands ofTheJob) {
    return Optional.of(ofTheJob.asRun());
  }

  @Override
  public Report collect(List<SolverOutcome> outcomes, Cluster cluster, Shared<JobContext> context) {
    if (!(outcomes.get(0) instanceof SolverOutcome.NoVerdict none)) {
      return SolverOutcome.reported(outcomes).get(0).report();
    }
    String message = none.obstacle().message();
    if (none.obstacle().cause() == Obstacle.Cause.UNSTATED_TIES) {
      throw new BadInputException(message);
    } else if (none.obstacle().cause() != Obstacle.Cause.CANNOT_START) {
      throw new UnfinishedException(message);
    }
    // Once the program has been seen to start, a failure to start it is not bad input.
    throw none.audit().tally().states() == 0
        ? new BadInputException(message)
        : new UnfinishedException("In mid-run: " + message);
  }

  @Override
  public void writeViews(Report report, HadoopFolder folder) throws IOException {
    folder.write("report.html", ReportPage.render(report, /* inClass= */ false));
    folder.write("junit.xml", JUnitXml.of(report));
  }

  @Override
  public void write(Report report, HadoopFolder output) {}

  @Override
  public Report read(HadoopFolder output) throws IOException {
    return Report.read(output);
  }
}
