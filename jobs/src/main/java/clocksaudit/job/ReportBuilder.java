package clocksaudit.job;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import clocksaudit.analysis.Sentences;
import clocksaudit.analysis.WrongMove;
import clocksaudit.job.diagnosis.DiagnosisJob;
import clocksaudit.job.diagnosis.DiagnosisTask;
import clocksaudit.job.plan.SolverAudit;
import clocksaudit.job.spec.AuditOptions;
import clocksaudit.job.spec.AuditScope;
import clocksaudit.job.spec.Commands;
import clocksaudit.job.spec.JobContext;
import clocksaudit.job.spec.Recheck;
import clocksaudit.job.spec.SolverSpec;
import clocksaudit.problem.Problem;
import clocksaudit.report.DialRow;
import clocksaudit.report.Report;
import clocksaudit.report.SliceRow;
import clocksaudit.report.Summary;
import clocksaudit.report.TestCaseRow;
import clocksaudit.spark.Cluster;
import clocksaudit.spark.Shared;
import clocksaudit.store.HadoopFolder;
import clocksaudit.store.Journal;
import clocksaudit.tally.Obstacle;
import clocksaudit.tally.StopReason;
import clocksaudit.tally.Tally;
import clocksaudit.text.Text;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Turns the solvers' finished audits into the data of their reports. */
final class ReportBuilder {
  private static final Logger LOG = LoggerFactory.getLogger(ReportBuilder.class);

  private final Audit job;
  private final Cluster cluster;
  private final Shared<JobContext> context;
  private final List<SolverAudit> audits;
  private final Instant startedAt;
  private final long endOfJudging = System.currentTimeMillis();
  private final List<DiagnosisTask.Findings> findings;

  /** All that goes into an output: each solver's outcome, and what the job makes of them. */
  record Content<T>(List<SolverOutcome> solvers, T outcome) {}

  /** Collects the mismatches of lost tasks, and explains any failures. */
  ReportBuilder(
      Audit job,
      Shared<JobContext> context,
      List<SolverAudit> audits,
      Instant startedAt,
      boolean maySuggestProblems)
      throws IOException, InterruptedException {
    this.job = job;
    this.cluster = job.cluster();
    this.context = context;
    this.audits = audits;
    this.startedAt = startedAt;
    addUncountedMismatches();
    findings = new DiagnosisJob(cluster, context, maySuggestProblems).run(audits);
  }

  /** Checks the coverage, and makes the reports for an output in this folder. */
  <T> Content<T> content(JobOutput<T> output, HadoopFolder target) throws InterruptedException {
    List<SolverOutcome> outcomes = new ArrayList<>();
    for (SolverAudit audit : audits) {
      String name = SolverSpec.nameOf(List.of(audit.solver()));
      Optional<Obstacle> obstacle = output.excuse(audit.tally()).or(audit::obstacleToVerdict);
      if (obstacle.isPresent()) {
        LOG.warn("{} has no verdict: {}", name, Text.printable(obstacle.get().message()));
        outcomes.add(new SolverOutcome.NoVerdict(audit, obstacle.get()));
        continue;
      }
      StopReason stop = audit.checkCoverage(endOfJudging);
      LOG.info(
          "{} has {} in {}. Early stop: {}.",
          name,
          Text.count(audit.tally().mismatches(), "mismatch"),
          Text.count(audit.tally().states(), "state"),
          requireNonNullElse(stop, "none"));
      Optional<Commands> alone = output.commandsFor(audit.solver(), job.commands());
      HadoopFolder folder = output.folderOf(audit.solver().label(), target);
      Report report = report(audit, stop, findings.get(audit.index()), alone, folder);
      outcomes.add(new SolverOutcome.Reported(audit, report));
    }
    return new Content<>(outcomes, output.collect(outcomes, cluster, context));
  }

  private void addUncountedMismatches() throws IOException, InterruptedException {
    List<UncountedMismatches> lost = new ArrayList<>();
    for (SolverAudit audit : audits) {
      lost.add(UncountedMismatches.of(audit));
    }
    lost.removeIf(evidence -> evidence.unreported().isEmpty());
    Shared<JobContext> remote = context;
    Map<Integer, List<Journal.Evidence>> missing = new HashMap<>();
    cluster.run(
        "Collecting the mismatches of lost tasks",
        lost,
        evidence -> evidence.missingFrom(remote.get().journals().get(evidence.solver())),
        (evidence, found) -> missing.put(evidence.solver(), found));
    for (UncountedMismatches evidence : lost) {
      int solver = evidence.solver();
      evidence.addToLedger(
          requireNonNull(missing.get(solver)), audits.get(solver), context.get().referee());
    }
  }

  private Report report(
      SolverAudit audit,
      @Nullable StopReason stop,
      DiagnosisTask.Findings analysis,
      Optional<Commands> alone,
      HadoopFolder folder) {
    AuditScope scope = audit.options().scope();
    String recheck =
        alone
            .filter(own -> audit.tally().mismatches() <= Recheck.MAX_STATES)
            .map(own -> own.recheck(scope, folder))
            .orElse(null);
    String advised = analysis.suggestion() == null ? null : analysis.suggestion().command();
    return new Report(
        summary(audit, stop, analysis, advised),
        audit.tally().lengths(),
        SliceRow.of(audit.ledger().attempts()),
        analysis.judged() == null
            ? List.of()
            : DialRow.of(audit.options().problem(), analysis.judged(), audit.tally().failing()),
        analysis.cases().stream()
            .map(
                test ->
                    new TestCaseRow(
                        test,
                        recheck,
                        WrongMove.of(context.get().referee(), test.mismatch()).orElse(null)))
            .toList());
  }

  private Summary summary(
      SolverAudit audit,
      @Nullable StopReason stop,
      DiagnosisTask.Findings analysis,
      @Nullable String advised) {
    Problem problem = audit.options().problem();
    Tally tally = audit.tally();
    long total = audit.options().space().total();
    SolverSpec.Description solver = audit.solver().describe(tally);
    return new Summary(
        Summary.FORMAT_VERSION,
        problem.puzzle().name(),
        audit.solver().label(),
        tally.mismatches() == 0,
        tally.states() == total,
        new Summary.States(total, tally.states(), tally.solvableStates()),
        tally.mismatches(),
        tally.statistics(),
        tally.digest(),
        new Summary.Origin(
            startedAt.truncatedTo(ChronoUnit.MICROS),
            Duration.between(startedAt, Instant.now()).toMillis(),
            Audit.VERSION,
            cluster.sparkVersion()),
        audit.order().size(),
        problem.rules().ties().acceptsSeveral(),
        problem.puzzle().columns(),
        tally.mismatchesByKind().entrySet().stream()
            .map(kind -> Text.count(kind.getValue()) + " " + kind.getKey())
            .collect(joining(", ")),
        diagnosis(audit, analysis),
        analysis.cases().isEmpty() ? null : analysis.cases().get(0).mismatch(),
        setup(audit, solver, advised),
        stop,
        tally.usage(),
        solver.hints().isEmpty() ? null : String.join("\n", solver.hints()),
        job.destination().labels(),
        cluster.applicationId());
  }

  private Summary.Setup setup(
      SolverAudit audit, SolverSpec.Description solver, @Nullable String advised) {
    AuditOptions options = audit.options();
    Problem problem = options.problem();
    Recheck recheck = options.scope().recheck();
    return new Summary.Setup(
        problem.isPlain() ? null : problem.name(),
        options.distanceMethod().toString(),
        Optional.ofNullable(audit.ledger().version()).orElse(solver.sha256()),
        solver.sandboxed(),
        solver.build(),
        job.commands().options(options),
        problem.puzzle().text(),
        problem.isPlain() ? null : problem.definition().text(),
        String.join(" ", problem.format().symbols()),
        recheck == null ? null : recheck.report(),
        advised);
  }

  private static String diagnosis(SolverAudit audit, DiagnosisTask.Findings analysis) {
    Tally tally = audit.tally();
    if (tally.mismatches() == 0) {
      return "";
    }
    String failures =
        new Sentences(audit.options().problem())
            .of(
                tally,
                tally.states() == audit.options().space().total(),
                analysis.diagnosis(),
                analysis.cases());
    return analysis.suggestion() == null
        ? failures
        : failures + " " + analysis.suggestion().sentence();
  }
}
