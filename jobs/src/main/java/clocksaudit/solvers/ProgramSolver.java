package clocksaudit.solvers;

import static java.util.stream.Collectors.joining;

import clocksaudit.analysis.TestCase;
import clocksaudit.job.spec.JobContext;
import clocksaudit.job.spec.SliceAttempt;
import clocksaudit.job.spec.SolverSpec;
import clocksaudit.judge.Assignment;
import clocksaudit.problem.Problem;
import clocksaudit.program.Program;
import clocksaudit.program.RunnerPool;
import clocksaudit.program.build.Source;
import clocksaudit.program.command.Command;
import clocksaudit.program.judge.ProgramJudge;
import clocksaudit.program.launch.CrashCause;
import clocksaudit.program.launch.ProcessRunner;
import clocksaudit.puzzle.MismatchKind;
import clocksaudit.report.Report;
import clocksaudit.spark.Cluster;
import clocksaudit.tally.Footprint;
import clocksaudit.tally.Mismatch;
import clocksaudit.tally.PlacedMismatch;
import clocksaudit.tally.Tally;
import clocksaudit.text.UnfinishedException;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * A program of the user's, which runs in processes of its own.
 *
 * @param warm whether a warm host may run it in place of a new process
 */
public record ProgramSolver(Program program, Duration timeLimit, boolean warm)
    implements SolverSpec {
  @Override
  public String label() {
    return program.label();
  }

  @Override
  public String identity() {
    return program.identity();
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
  public boolean runsInProcess() {
    return false;
  }

  @Override
  public int statesPerRun(Problem problem) {
    return problem.format().cases();
  }

  @Override
  public boolean hasProvisionalResults() {
    return warm;
  }

  @Override
  public Optional<Footprint> footprint() {
    return Optional.ofNullable(program.footprint());
  }

  @Override
  public List<Path> files() {
    return program instanceof Source source ? List.of(Path.of(source.archive())) : List.of();
  }

  /** In a task: the program, with its files where this machine has them. */
  public Program onThisMachine(JobContext context, int solver) throws IOException {
    if (program instanceof Source source) {
      return source.withArchive(context.localFile(solver, Path.of(source.archive())).toString());
    }
    return ((Command) program)
        .withShipped(context.shipped().stream().map(Cluster::shippedFile).toList());
  }

  @Override
  public void judge(SliceAttempt attempt) throws IOException, InterruptedException {
    JobContext context = attempt.context();
    Assignment assignment = attempt.assignment();
    Program local = onThisMachine(context, assignment.solver());
    try (RunnerPool.Loan cold = RunnerPool.borrow(local, false);
        RunnerPool.Loan host = assignment.provisional() ? RunnerPool.borrow(local, true) : null) {
      attempt.setSolverHash(cold.runner().version());
      attempt.startTiming();
      try {
        new ProgramJudge(
                attempt.score(), timeLimit, cold.runner(), host == null ? null : host.runner())
            .judge(assignment.slice(), context.options().batches(context.order(), this));
      } finally {
        checkUnchanged(cold.runner(), attempt);
      }
    }
  }

  /**
   * If the program's files have changed during the slice, that may be why it failed, so no failure
   * counts.
   */
  private static void checkUnchanged(ProcessRunner runner, SliceAttempt attempt)
      throws IOException, InterruptedException {
    try {
      attempt.setSolverHash(runner.version());
    } catch (UnfinishedException e) {
      attempt.withdrawEvidence();
      throw e;
    }
  }

  @Override
  public List<TestCase> shortenCases(Failures failures, List<TestCase> cases)
      throws IOException, InterruptedException {
    return cases.stream().allMatch(test -> test.stateNumbers().length == 1)
        ? cases
        : new ProgramDiagnosis(this, failures).shortestCases();
  }

  @Override
  public Optional<Suggestion> suggestProblem(Failures failures, List<Problem> others)
      throws IOException, InterruptedException {
    Problem given = failures.context().problem();
    return new ProgramDiagnosis(this, failures)
        .advice(others)
        .map(advice -> new Suggestion(advice.problem(), advice.sentence(given)));
  }

  @Override
  public Description describe(Tally tally) {
    return new Description(program.sha256(), program.sandboxed(), program.build(), hints(tally));
  }

  private List<String> hints(Tally tally) {
    List<Mismatch> simplest = tally.simplest().stream().map(PlacedMismatch::mismatch).toList();
    String printed = simplest.stream().map(Mismatch::detail).collect(joining("\n"));
    boolean mayBeUndefinedBehaviour =
        simplest.stream()
            .anyMatch(
                mismatch ->
                    mismatch.kind() == MismatchKind.TIMED_OUT
                        || CrashCause.suggestsUndefinedBehaviour(mismatch.cause()));
    List<String> hints = new ArrayList<>(program.hints(printed, mayBeUndefinedBehaviour));
    if (tally.mismatches() == 0 && program instanceof Source source && source.couldBeSanitized()) {
      hints.add(
          "If a judge still rejects it, --sanitize finds memory errors that happen to do no harm here.");
    }
    return hints;
  }

  @Override
  public void release() {
    RunnerPool.close(program);
  }
}
