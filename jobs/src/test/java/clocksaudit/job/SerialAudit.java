package clocksaudit.job;

import clocksaudit.analysis.Diagnosis;
import clocksaudit.analysis.Patterns;
import clocksaudit.analysis.Sentences;
import clocksaudit.job.spec.SolverSpec;
import clocksaudit.judge.Scorekeeper;
import clocksaudit.judge.SolverJudge;
import clocksaudit.judge.StopLimits;
import clocksaudit.order.Batches;
import clocksaudit.order.Range;
import clocksaudit.order.Slice;
import clocksaudit.order.StateOrder;
import clocksaudit.order.StateSpace;
import clocksaudit.problem.Problem;
import clocksaudit.program.judge.ProgramJudge;
import clocksaudit.program.launch.ProcessRunner;
import clocksaudit.progress.Progress;
import clocksaudit.referee.Distances;
import clocksaudit.referee.Referee;
import clocksaudit.solvers.BuiltInSolver;
import clocksaudit.solvers.ProgramSolver;
import clocksaudit.store.AttemptWriter;
import clocksaudit.store.HadoopFolder;
import clocksaudit.store.Journal;
import clocksaudit.tally.Attempt;
import clocksaudit.tally.Ledger;
import clocksaudit.tally.Tally;
import clocksaudit.tally.TaskResult;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.Path;
import java.util.List;
import org.apache.hadoop.conf.Configuration;

/** The job's own steps for one solver, on the test's thread and without Spark. */
record SerialAudit(Referee referee, StateOrder order, Ledger ledger, Journal journal) {
  /** Judges a sample. The rows go to a journal in the folder. */
  static SerialAudit of(
      Problem problem, Distances distances, SolverSpec solver, long sample, Path folder)
      throws Exception {
    Referee referee = new Referee(problem, distances);
    StateOrder order = StateOrder.sampleOrder(new StateSpace(problem), distances, sample);
    Ledger ledger = new Ledger(problem.puzzle(), order);
    Journal journal =
        new Journal(HadoopFolder.named(folder.toString(), new Configuration(false)), true);
    try (AttemptWriter writer = new AttemptWriter(journal, problem.puzzle())) {
      // Under a real clock, the slice would end early on a slow machine.
      Scorekeeper score = new Scorekeeper(referee, order, StopLimits.NONE, writer, () -> 0);
      Slice all = new Slice(0, 0, order.size());
      if (solver instanceof ProgramSolver program) {
        Batches batches =
            new Batches(
                order.edges().length, order.size(), Batches.FIRST, problem.format().cases());
        try (ProcessRunner cold = program.program().newRunner(false);
            ProcessRunner warm = program.warm() ? program.program().newRunner(true) : null) {
          new ProgramJudge(score, program.timeLimit(), cold, warm).judge(all, batches);
        }
      } else {
        new SolverJudge(score, ((BuiltInSolver) solver).factory().make(problem)).judge(all);
      }
      Tally tally = score.tally();
      ledger.add(
          new TaskResult(
              new Attempt(all, tally.mismatches(), "", 0, writer.name(), null, false),
              tally,
              0,
              null));
    }
    ledger.checkCoverage(null);
    return new SerialAudit(referee, order, ledger, journal);
  }

  /** Puts the tables of mismatches and solutions in this folder. */
  void writeTables(Path report) throws IOException {
    journal.copyRows(
        ledger.attempts(),
        HadoopFolder.named(report.toString(), new Configuration(false)),
        new Progress(new PrintWriter(Writer.nullWriter()), false, () -> 0));
  }

  String diagnosis() throws InterruptedException {
    Tally tally = ledger.tally();
    Diagnosis patterns =
        Patterns.diagnosis(referee, order, tally, List.of(new Range(0, order.size())));
    boolean complete = tally.states() == new StateSpace(referee.problem()).total();
    return new Sentences(referee.problem()).of(tally, complete, patterns, List.of());
  }
}
