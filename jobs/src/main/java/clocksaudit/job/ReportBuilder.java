package clocksaudit.job;

import static java.util.stream.Collectors.joining;

import clocksaudit.analysis.Advice;
import clocksaudit.analysis.Sentences;
import clocksaudit.judge.SolverSpec;
import clocksaudit.order.StateOrder;
import clocksaudit.order.StateSpace;
import clocksaudit.problem.Problem;
import clocksaudit.problem.Rules;
import clocksaudit.program.Program;
import clocksaudit.puzzle.PuzzleFile;
import clocksaudit.report.DialRow;
import clocksaudit.report.Report;
import clocksaudit.report.SliceRow;
import clocksaudit.report.Summary;
import clocksaudit.report.TestCaseRow;
import clocksaudit.tally.Ledger;
import clocksaudit.tally.StopReason;
import clocksaudit.tally.Tally;
import clocksaudit.text.Text;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns a finished audit into the data of its report. */
record ReportBuilder(AuditOptions plan, StateOrder order, Ledger ledger, Session session) {

  /** For a report that will be in this folder. */
  Report report(@Nullable StopReason stop, Analysis.Result analysis, String folder) {
    Tally tally = ledger.tally();
    return new Report(
        summary(stop, analysis),
        tally.lengths(),
        SliceRow.of(ledger.summaries()),
        analysis.judged() == null
            ? List.of()
            : DialRow.of(plan.problem(), analysis.judged(), tally.failing()),
        analysis.cases().stream()
            .map(test -> new TestCaseRow(test, recheckCommand(folder)))
            .toList());
  }

  private Summary summary(@Nullable StopReason stop, Analysis.Result analysis) {
    Problem problem = plan.problem();
    Tally tally = ledger.tally();
    long total = new StateSpace(problem).total();
    Instant startedAt = session.startedAt().truncatedTo(ChronoUnit.MICROS);
    return new Summary(
        Summary.FORMAT_VERSION,
        problem.puzzle().name(),
        plan.solver().label(),
        tally.mismatches() == 0,
        tally.states() == total,
        new Summary.States(total, tally.states(), tally.solvableStates()),
        tally.mismatches(),
        tally.statistics(),
        tally.digest(),
        new Summary.Origin(
            startedAt,
            Duration.between(startedAt, Instant.now()).toMillis(),
            Job.VERSION,
            session.cluster().sparkVersion()),
        order.size(),
        problem.rules().ties() == Rules.Ties.ANY,
        problem.puzzle().columns(),
        tally.mismatchesByKind().entrySet().stream()
            .map(kind -> Text.count(kind.getValue()) + " " + kind.getKey())
            .collect(joining(", ")),
        diagnosis(stop, analysis),
        analysis.cases().isEmpty() ? null : analysis.cases().get(0).mismatch(),
        subject(analysis.advice().working()),
        stop,
        tally.usage());
  }

  private Summary.Subject subject(Advice.@Nullable WorkingOptions working) {
    Problem problem = plan.problem();
    Problem.Origin file = problem.file();
    Program program = plan.program();
    Recheck recheck = plan.scope().recheck();
    return new Summary.Subject(
        file == null ? null : file.name(),
        plan.referee().toString(),
        ledger.version() == null && program != null ? program.sha256() : ledger.version(),
        program != null && program.sandboxed(),
        program == null ? null : program.build(),
        CommandArguments.text(plan.arguments().bearingOnVerdict()),
        PuzzleFile.write(problem.puzzle()),
        file == null ? null : file.text(),
        String.join(" ", problem.format().symbols()),
        recheck == null ? null : recheck.report(),
        working == null ? null : plan.arguments().under(working, problem, timeLimit()).text());
  }

  private Duration timeLimit() {
    return ((SolverSpec.External) plan.solver()).timeLimit();
  }

  private String diagnosis(@Nullable StopReason stop, Analysis.Result analysis) {
    if (ledger.tally().mismatches() == 0) {
      return "";
    }
    Sentences explanation = new Sentences(plan.problem());
    Advice advice = analysis.advice();
    List<String> sentences = new ArrayList<>();
    if (stop == StopReason.ONE_MOVE_STATES) {
      sentences.add("Every state one move from solved fails.");
    } else if (advice.outputProblem() == null) {
      String fault = explanation.of(ledger.tally(), analysis.cases());
      boolean patternless =
          analysis.diagnosis() == null || analysis.diagnosis().patterns().isEmpty();
      sentences.add(fault);
      sentences.add(
          analysis.diagnosis() == null || (patternless && !fault.isEmpty())
              ? ""
              : explanation.of(analysis.diagnosis()));
    }
    if (advice.outputProblem() != null) {
      sentences.add(Sentences.of(advice.outputProblem()));
    }
    if (advice.working() != null) {
      sentences.add(explanation.of(advice.working(), timeLimit()));
    }
    return sentences.stream().filter(sentence -> !sentence.isEmpty()).collect(joining(" "));
  }

  /** The command that runs a program on its failures again, in the sandbox and under its limits. */
  private @Nullable String recheckCommand(String folder) {
    return plan.program() == null ? null : plan.arguments().rechecking(folder).text();
  }
}
