package clocksaudit.api;

import static java.util.Objects.requireNonNullElse;

import clocksaudit.analysis.Diagnosis;
import clocksaudit.analysis.Patterns;
import clocksaudit.analysis.Sentences;
import clocksaudit.analysis.WrongMove;
import clocksaudit.judge.AttemptOutput;
import clocksaudit.judge.Scorekeeper;
import clocksaudit.judge.SolverJudge;
import clocksaudit.judge.StopLimits;
import clocksaudit.order.Range;
import clocksaudit.order.Slice;
import clocksaudit.order.StateOrder;
import clocksaudit.order.StateSpace;
import clocksaudit.problem.Problem;
import clocksaudit.referee.Distances;
import clocksaudit.referee.Referee;
import clocksaudit.referee.method.DistanceMethod;
import clocksaudit.solver.Solver;
import clocksaudit.solver.user.ExitGuard;
import clocksaudit.solver.user.GuardedSolver;
import clocksaudit.solver.user.UserFunction;
import clocksaudit.tally.Attempt;
import clocksaudit.tally.Ledger;
import clocksaudit.tally.Mismatch;
import clocksaudit.tally.Obstacle;
import clocksaudit.tally.Statistics;
import clocksaudit.tally.StopReason;
import clocksaudit.tally.Tally;
import clocksaudit.tally.TaskResult;
import clocksaudit.text.BadInputException;
import clocksaudit.text.Text;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The steps of the Spark job, for one thread and with no storage. */
final class LocalAudit {
  /** This many are enough for any diagnosis. */
  private static final int MAX_MISMATCHES = 10_000;

  private final Problem problem;
  private final StateSpace space;
  private final Referee referee;
  private final StateOrder order;
  private final Ledger ledger;

  LocalAudit(Problem problem, long sample) {
    this.problem = problem;
    space = new StateSpace(problem);
    DistanceMethod.Standard method = DistanceMethod.Standard.of(problem);
    if (!method.serves(problem)) {
      throw new BadInputException(
          "No referee can judge this puzzle: it has over 2^30 states, and over 65,536 combinations of moves that cancel out. Use a smaller board, or remove redundant moves.");
    }
    space.checkAuditSize(sample, "Use sample(...).");
    Distances distances = method.find(problem, reached -> {});
    distances.certify(problem, 0, distances.parts());
    space.checkCountOf(distances);
    referee = new Referee(problem, distances);
    order =
        sample < space.total()
            ? StateOrder.sampleOrder(space, distances, sample)
            : StateOrder.plain(space, distances);
    ledger = new Ledger(problem.puzzle(), order);
  }

  @SuppressWarnings("try")
  ClocksAudit.Result run(UserFunction solver, Duration timeLimit) {
    try (ExitGuard guard = new ExitGuard();
        GuardedSolver guarded = new GuardedSolver(problem, () -> solver, timeLimit)) {
      ledger.checkCoverage(judgeAll(guarded));
      if (ledger.tally().mismatches() > 0) {
        throw new AssertionError(failure(ledger.tally()));
      } else if (ledger.tally().dependsOnUnstatedTies()) {
        throw new BadInputException(Obstacle.UNSTATED_TIES.message());
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IllegalStateException("The audit was interrupted, so there is no verdict.", e);
    }
    Tally tally = ledger.tally();
    Statistics lengths = requireNonNullElse(tally.statistics(), new Statistics(0, 0, 0, 0, 0));
    return new ClocksAudit.Result(
        tally.states(),
        space.total(),
        lengths.minLength(),
        lengths.maxLength(),
        lengths.meanLength(),
        tally.digest());
  }

  /** Returns why it stopped early, if it did. */
  private @Nullable StopReason judgeAll(Solver solver) throws IOException, InterruptedException {
    StopLimits limits =
        StopLimits.onMismatches(MAX_MISMATCHES, StopLimits.UNLIMITED, StopLimits.UNLIMITED);
    StopReason stop = null;
    while (stop == null && ledger.tally().states() < order.size()) {
      long from = ledger.tally().states();
      Scorekeeper score =
          new Scorekeeper(
              referee,
              order,
              limits.after(ledger.tally()),
              AttemptOutput.NONE,
              System::currentTimeMillis);
      new SolverJudge(score, solver).judge(new Slice(0, from, order.size()));
      Tally tally = score.tally();
      Attempt attempt =
          new Attempt(
              new Slice(0, from, from + tally.states()),
              tally.mismatches(),
              "",
              0,
              "",
              null,
              false);
      ledger.add(new TaskResult(attempt, tally, 0, null));
      stop = score.obstacle() == null ? limits.reachedBy(ledger.tally()) : StopReason.SOLVER_HANGS;
    }
    return stop;
  }

  private Diagnosis diagnosis(Tally tally) {
    return Patterns.diagnosis(referee, order, tally, List.of(new Range(0, tally.states())));
  }

  private String failure(Tally tally) {
    Mismatch simplest = tally.simplest().get(0).mismatch();
    String message =
        """
        %s of the %s tried failed.
        %s
        The simplest failing board:
        %sRight answer: %s
        Its answer:   %s
        %s%s"""
            .formatted(
                Text.count(tally.mismatches()),
                Text.count(tally.states(), "board"),
                new Sentences(problem)
                    .of(tally, tally.states() == space.total(), diagnosis(tally), List.of()),
                board(simplest.state()),
                inWords(simplest.expected()),
                inWords(simplest.actual()),
                WrongMove.of(referee, simplest)
                    .map(move -> move.sentence() + "\n" + board(move.board()))
                    .orElse(""),
                simplest.detail());
    return String.join("\n", Text.lines(message.strip()));
  }

  private String board(long state) {
    return problem.format().input(new long[] {state}).indent(2);
  }

  private static String inWords(@Nullable String answer) {
    return answer == null
        ? "none"
        : answer.matches("[\\d ]*") ? "the moves [" + answer.replace(" ", ", ") + "]" : answer;
  }
}
