package clocksaudit.job;

import clocksaudit.judge.SolverSpec;
import clocksaudit.order.Batches;
import clocksaudit.order.StateOrder;
import clocksaudit.order.StateSpace;
import clocksaudit.problem.Problem;
import clocksaudit.program.Program;
import clocksaudit.puzzle.PuzzleFile;
import clocksaudit.referee.DistanceMethod;
import clocksaudit.referee.Distances;
import java.io.Serializable;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What to audit, and how. */
public record AuditOptions(
    Problem problem,
    SolverSpec solver,
    DistanceMethod referee,
    AuditScope scope,
    CommandArguments arguments)
    implements Serializable {

  /** Only a built-in solver that will see every state gains nothing from the order of a sample. */
  StateOrder order(Distances distances) {
    if (scope.recheck() != null) {
      return StateOrder.listed(problem, distances, scope.recheck().states(), scope.sample());
    }
    boolean plain =
        program() == null
            && scope.budget() == null
            && scope.sample() >= new StateSpace(problem).total();
    return plain
        ? StateOrder.plain(problem, distances)
        : StateOrder.sampleOrder(problem, distances, scope.sample());
  }

  Batches batches(StateOrder order) {
    int cases = program() == null ? 1 : problem.format().cases();
    return new Batches(
        order.edges().length, order.size(), scope.recheck() == null ? Batches.FIRST : cases, cases);
  }

  @Nullable Program program() {
    return solver instanceof SolverSpec.External external ? external.program() : null;
  }

  /** All that must be the same for one run to go on with the work of another. */
  Map<String, String> subject() {
    Map<String, String> subject = new LinkedHashMap<>();
    Program program = program();
    subject.put("the release of clocks-audit", Job.VERSION);
    subject.put("the puzzle", PuzzleFile.write(problem.puzzle()));
    subject.put("the problem", problem.file() == null ? "" : problem.file().text());
    subject.put(
        "the solver",
        solver.label() + (program == null ? "" : " " + program.sha256() + " " + program.build()));
    subject.put("the sandbox", Boolean.toString(program != null && program.sandboxed()));
    for (CommandArguments.Option option :
        arguments.without("--puzzle", "--problem", "--solver").bearingOnVerdict()) {
      subject.put(option.name(), String.valueOf(option.value()));
    }
    if (scope.recheck() != null) {
      subject.put("--recheck", Integer.toString(Arrays.hashCode(scope.recheck().states())));
    }
    return subject;
  }
}
