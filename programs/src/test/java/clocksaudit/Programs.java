package clocksaudit;

import clocksaudit.judge.Scorekeeper;
import clocksaudit.judge.StopLimits;
import clocksaudit.order.Batches;
import clocksaudit.order.Slice;
import clocksaudit.order.StateOrder;
import clocksaudit.order.StateSpace;
import clocksaudit.problem.Problem;
import clocksaudit.program.Program;
import clocksaudit.program.build.Builder;
import clocksaudit.program.build.Source;
import clocksaudit.program.judge.ProgramJudge;
import clocksaudit.program.launch.ProcessRunner;
import clocksaudit.program.project.Project;
import clocksaudit.program.project.SourceFile;
import clocksaudit.referee.Distances;
import clocksaudit.referee.Referee;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;

/** Builds real programs, and audits them without Spark. */
public final class Programs {
  private Programs() {}

  /** A program with the terms on which it is run. */
  public record Subject(Program program, Duration timeLimit, boolean warm) {}

  /** Audits the first states of the plain order, all in one batch if the format allows. */
  public static Fixtures.Outcome audit(
      Problem problem, Subject subject, long states, StopLimits limits) throws Exception {
    Distances distances = Fixtures.distances(problem);
    StateOrder order = StateOrder.plain(new StateSpace(problem), distances);
    int cases = problem.format().cases();
    Fixtures.Outcome outcome = new Fixtures.Outcome();
    outcome.planned = Math.min(states, order.size());
    Scorekeeper score = Fixtures.score(new Referee(problem, distances), order, limits, outcome);
    try (ProcessRunner cold = subject.program.newRunner(false);
        ProcessRunner warm = subject.warm ? subject.program.newRunner(true) : null) {
      // New processes repeat no run of a slice with this number, unless the host gives them cause.
      new ProgramJudge(score, subject.timeLimit, cold, warm)
          .judge(new Slice(5, 0, outcome.planned), new Batches(0, order.size(), cases, cases));
      String unused = cold.version();
    }
    outcome.tally = score.tally();
    outcome.obstacle = score.obstacle();
    return outcome;
  }

  /** Builds a program of one file. */
  public static Source build(Builder builder, Path file) throws Exception {
    String name = file.getFileName().toString();
    return builder.build(Project.alone(new SourceFile(name, List.of(name), file)), name).source();
  }
}
