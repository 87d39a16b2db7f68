package clocksaudit.job.plan;

import static org.assertj.core.api.Assertions.assertThat;

import clocksaudit.job.UncountedMismatches;
import clocksaudit.job.spec.AuditOptions;
import clocksaudit.job.spec.AuditScope;
import clocksaudit.job.spec.SolverSpec;
import clocksaudit.judge.Assignment;
import clocksaudit.judge.Scorekeeper;
import clocksaudit.judge.StopLimits;
import clocksaudit.order.Slice;
import clocksaudit.order.StateOrder;
import clocksaudit.order.StateSpace;
import clocksaudit.problem.Channels;
import clocksaudit.problem.Problem;
import clocksaudit.problem.ProblemFile;
import clocksaudit.program.Program;
import clocksaudit.program.command.Command;
import clocksaudit.program.judge.ProgramJudge;
import clocksaudit.program.launch.RunResult;
import clocksaudit.program.launch.Runner;
import clocksaudit.referee.Distances;
import clocksaudit.referee.Referee;
import clocksaudit.referee.algebra.Algebra;
import clocksaudit.solvers.ProgramSolver;
import clocksaudit.store.AttemptWriter;
import clocksaudit.store.HadoopFolder;
import clocksaudit.store.Journal;
import clocksaudit.tally.Attempt;
import clocksaudit.tally.Tally;
import clocksaudit.tally.TaskResult;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Whole audits of modelled programs on a virtual clock, with the real reader of output, judge,
 * planner, rounds and journal. Only Spark and the processes are models: tasks die and are retried,
 * and drivers die and are resumed.
 */
class SimulationTest {
  private static final int SEEDS = Integer.getInteger("simulation.seeds", 500);

  private static final int STATES = 130;
  private static final Duration LIMIT = Duration.ofMillis(ModelProgram.LIMIT_MILLIS);

  @TempDir Path folder;

  private static final class TaskDied extends RuntimeException {}

  private static final class DriverDied extends RuntimeException {}

  /** What is said of a program. */
  private enum Said {
    PASSED,
    FAILED,
    NO_VERDICT
  }

  /** One job, over as many runs of the driver as it takes. */
  private static final class Simulation implements Rounds.Listener {
    final SplittableRandom random;
    final Problem problem;
    final Referee referee;
    final StateOrder order;
    final Duration budget;
    final AuditOptions options;
    final SolverSpec solver;
    final List<ModelProgram> programs = new ArrayList<>();
    final List<Journal> journals = new ArrayList<>();
    long spent;
    int deathsLeft;
    int killsLeft;

    Simulation(int seed, Problem problem, Distances distances, Program program, HadoopFolder folder)
        throws IOException {
      this.random = new SplittableRandom(seed);
      this.problem = problem;
      referee = new Referee(problem, distances);
      order = StateOrder.sampleOrder(new StateSpace(problem), distances, STATES);
      budget = random.nextInt(4) == 0 ? null : Duration.ofMillis(random.nextInt(50, 12_000));
      AuditScope scope =
          new AuditScope(STATES, budget, null, StopLimits.UNLIMITED, false, null, false, false, 0);
      options = new AuditOptions(new StateSpace(problem), null, scope);
      solver = new ProgramSolver(program, LIMIT, random.nextBoolean());
      for (int left = random.nextInt(4) == 0 ? 3 : 1; left > 0; left--) {
        programs.add(
            new ModelProgram(
                random,
                order.at(random.nextInt(random.nextBoolean() ? 30 : STATES)),
                problem.channels().writes() != null));
        journals.add(new Journal(folder.child(seed + "-" + left).create(), false));
      }
      deathsLeft = random.nextInt(4);
      killsLeft = random.nextInt(3);
    }

    List<Said> run() throws Exception {
      List<SolverAudit> audits = new ArrayList<>();
      for (Journal journal : journals) {
        SolverAudit audit =
            new SolverAudit(audits.size(), options, solver, journal, order, referee);
        journal.load(audit::restore);
        audits.add(audit);
      }
      if (audits.size() > 1) {
        audits.forEach(SolverAudit::requireEdgeStates);
      }
      ModelCluster cluster = new ModelCluster(1 + random.nextInt(4), this::execute);
      Duration left = budget == null ? null : budget.minusMillis(spent);
      try {
        new Rounds(Planner.of(options.scope(), audits, left, 0), cluster, () -> cluster.now)
            .run(this);
      } catch (DriverDied e) {
        // The clock was saved, but not the slices under way: the worst case for an open time-out.
        spent += cluster.now;
        return run();
      }
      List<Said> said = new ArrayList<>();
      for (SolverAudit audit : audits) {
        UncountedMismatches lost = UncountedMismatches.of(audit);
        lost.addToLedger(lost.missingFrom(audit.journal()), audit, referee);
        if (audit.obstacleToVerdict().isPresent()) {
          said.add(Said.NO_VERDICT);
        } else {
          audit.checkCoverage(cluster.now);
          said.add(audit.tally().mismatches() > 0 ? Said.FAILED : Said.PASSED);
        }
      }
      return said;
    }

    @Override
    public TaskResult received(Assignment assignment, TaskResult result) throws IOException {
      if (random.nextInt(8) == 0 && killsLeft-- > 0) {
        throw new DriverDied();
      }
      return result;
    }

    @Override
    public void accepted(SolverAudit audit, TaskResult result) throws IOException {
      audit.journal().save(List.of(result));
    }

    @Override
    public void tick() {}

    /** Runs a task, and retries it as Spark would if it dies. */
    TaskResult execute(Assignment assignment, long now) throws Exception {
      ModelProgram program = programs.get(assignment.solver());
      long[] clock = {now};
      Slice slice = assignment.slice();
      while (true) {
        long start = ++clock[0];
        try (AttemptWriter writer =
            new AttemptWriter(journals.get(assignment.solver()), problem.puzzle())) {
          Scorekeeper score =
              new Scorekeeper(referee, order, assignment.limits(), writer, () -> clock[0]);
          Runner warm = assignment.provisional() ? runner(program, true, clock) : null;
          new ProgramJudge(score, LIMIT, runner(program, false, clock), warm)
              .judge(slice, options.batches(order, solver));
          Tally tally = score.tally();
          Slice judged = new Slice(slice.number(), slice.from(), slice.from() + tally.states());
          long millis = clock[0] - start + 1;
          Attempt attempt =
              new Attempt(
                  judged,
                  tally.mismatches(),
                  "1",
                  millis,
                  writer.name(),
                  null,
                  assignment.provisional());
          return new TaskResult(attempt, tally, clock[0] - now, score.obstacle());
        } catch (TaskDied e) {
          clock[0] += random.nextInt(5000);
        }
      }
    }

    /** A task is likeliest to die just after a run that did not end well, when most is at stake. */
    Runner runner(ModelProgram program, boolean inHost, long[] clock) {
      boolean[] atStake = {false};
      return (request, counter, stop) -> {
        if (random.nextInt(atStake[0] ? 3 : 40) == 0 && deathsLeft-- > 0) {
          throw new TaskDied();
        }
        RunResult run = new ModelRun(referee, request, counter, stop, clock).of(program, inHost);
        atStake[0] = run.ending() != RunResult.Ending.WELL || program.wentWrong;
        return run;
      };
    }
  }

  @Test
  void noProgramThatWentWrongPassesAndNoRightOneFails() throws Exception {
    Program program = Command.of(List.of("true"), folder, null, List.of());
    HadoopFolder journals = HadoopFolder.named(folder.toString(), new Configuration());
    Problem manyCases = ProblemFile.load("kattis-flipfive");
    List<Problem> problems =
        List.of(
            ProblemFile.load("luogu-p2040"),
            manyCases,
            manyCases.with(new Channels(null, "answers.txt")));
    Distances distances = Algebra.of(problems.get(0));
    Map<Said, Integer> counts = new EnumMap<>(Said.class);
    for (int seed = 0; seed < SEEDS; seed++) {
      Simulation simulation =
          new Simulation(
              seed,
              problems.get(seed % 25 == 0 ? 2 : Math.min(1, seed % 4)),
              distances,
              program,
              journals);
      List<Said> judgedAnswers = simulation.run();
      for (int i = 0; i < judgedAnswers.size(); i++) {
        ModelProgram model = simulation.programs.get(i);
        Set<Said> allowed = EnumSet.allOf(Said.class);
        if (model.wentWrong) {
          allowed.retainAll(Set.of(Said.FAILED));
        } else if (model.hung) {
          allowed.remove(Said.PASSED);
        } else if (model.quirk.isRight) {
          allowed.remove(Said.FAILED);
        }
        if (simulation.budget == null) {
          allowed.remove(Said.NO_VERDICT);
        }
        assertThat(judgedAnswers.get(i))
            .as("seed %s, budget %s: %s", seed, simulation.budget, model)
            .isIn(allowed);
        counts.merge(judgedAnswers.get(i), 1, Integer::sum);
      }
    }
    assertThat(counts.get(Said.PASSED)).isGreaterThan(SEEDS / 3);
    assertThat(counts.get(Said.FAILED)).isGreaterThan(SEEDS / 3);
  }
}
