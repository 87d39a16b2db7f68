package clocksaudit.program.trial;

import clocksaudit.problem.Problem;
import clocksaudit.program.Program;
import clocksaudit.program.launch.ProcessRunner;
import clocksaudit.program.launch.RunResult;
import clocksaudit.puzzle.MismatchKind;
import clocksaudit.referee.Distances;
import clocksaudit.referee.Referee;
import clocksaudit.referee.method.DistanceMethod;
import java.io.IOException;
import java.time.Duration;
import java.util.List;

/** Runs a harness without a student's code, to see whether a model solution was left in it. */
public final class HarnessTrial {
  private static final int BOARDS = 4;

  private HarnessTrial() {}

  /** Whether a program gets several boards right. Their answers differ, so no constant does. */
  public static boolean solves(Program program, Problem problem, Duration timeLimit)
      throws IOException, InterruptedException {
    Distances distances = DistanceMethod.Standard.quickly(problem);
    Referee referee = new Referee(problem, distances);
    List<Long> boards = ProblemTrial.boardsOf(problem, distances).stream().limit(BOARDS).toList();
    int right = 0;
    try (ProcessRunner runner = program.newRunner(false)) {
      for (long board : boards) {
        RunResult run = new Experiment(runner, () -> false).run(referee, timeLimit, board).result();
        MismatchKind kind = referee.judgeOutput(board, run.output());
        right += kind == null || kind == MismatchKind.NOT_LOWEST ? 1 : 0;
      }
    }
    return right > 1 || right == boards.size();
  }
}
