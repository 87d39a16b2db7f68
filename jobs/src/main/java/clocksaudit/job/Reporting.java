package clocksaudit.job;

import static java.util.stream.Collectors.joining;

import clocksaudit.analysis.Advice;
import clocksaudit.audit.Entrant;
import clocksaudit.audit.Ledger;
import clocksaudit.audit.Order;
import clocksaudit.audit.StopReason;
import clocksaudit.audit.Tally;
import clocksaudit.message.Text;
import clocksaudit.problem.Problem;
import clocksaudit.problem.Rules;
import clocksaudit.puzzle.PuzzleFile;
import clocksaudit.referee.Landmarks;
import clocksaudit.report.CaseRow;
import clocksaudit.report.DialRow;
import clocksaudit.report.Explanation;
import clocksaudit.report.Report;
import clocksaudit.report.SliceRow;
import clocksaudit.report.Summary;
import clocksaudit.runner.Program;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns a finished audit into the data of its report. */
record Reporting(Plan plan, Order order, Ledger ledger, Session session) {

  /** For a report that will be in this folder. */
  Report report(@Nullable StopReason stop, Analysis.Result analysis, String folder) {
    Tally tally = ledger.tally();
    return new Report(
        summary(stop, analysis),
        tally.lengths(),
        SliceRow.of(ledger.receipts()),
        analysis.judged() == null
            ? List.of()
            : DialRow.of(plan.problem(), analysis.judged(), tally.failing()),
        analysis.cases().stream().map(test -> new CaseRow(test, recheckCommand(folder))).toList());
  }

  private Summary summary(@Nullable StopReason stop, Analysis.Result analysis) {
    Problem problem = plan.problem();
    Tally tally = ledger.tally();
    long total = new Landmarks(problem).total();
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
        subject(analysis.advice().remedy()),
        stop,
        tally.cost());
  }

  private Summary.Subject subject(Advice.@Nullable Remedy remedy) {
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
        Invocation.text(plan.invocation().bearingOnVerdict()),
        PuzzleFile.write(problem.puzzle()),
        file == null ? null : file.text(),
        String.join(" ", problem.format().symbols()),
        recheck == null ? null : recheck.report(),
        remedy == null ? null : plan.invocation().under(remedy, problem, timeLimit()).text());
  }

  private Duration timeLimit() {
    return ((Entrant.External) plan.solver()).timeLimit();
  }

  private String diagnosis(@Nullable StopReason stop, Analysis.Result analysis) {
    if (ledger.tally().mismatches() == 0) {
      return "";
    }
    Explanation explanation = new Explanation(plan.problem());
    Advice advice = analysis.advice();
    List<String> sentences = new ArrayList<>();
    if (stop == StopReason.ONE_MOVE_STATES) {
      sentences.add("Every state one move from solved fails.");
    } else if (advice.symptom() == null) {
      String fault = explanation.of(ledger.tally(), analysis.cases());
      boolean patternless =
          analysis.diagnosis() == null || analysis.diagnosis().patterns().isEmpty();
      sentences.add(fault);
      sentences.add(
          analysis.diagnosis() == null || (patternless && !fault.isEmpty())
              ? ""
              : explanation.of(analysis.diagnosis()));
    }
    if (advice.symptom() != null) {
      sentences.add(Explanation.of(advice.symptom()));
    }
    if (advice.remedy() != null) {
      sentences.add(explanation.of(advice.remedy(), timeLimit()));
    }
    return sentences.stream().filter(sentence -> !sentence.isEmpty()).collect(joining(" "));
  }

  /** The command that runs a program on its failures again, in the sandbox and under its limits. */
  private @Nullable String recheckCommand(String folder) {
    return plan.program() == null ? null : plan.invocation().rechecking(folder).text();
  }
}
