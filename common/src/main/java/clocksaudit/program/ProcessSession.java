package clocksaudit.program;

import clocksaudit.puzzle.Answer;
import clocksaudit.puzzle.Puzzle;
import clocksaudit.solver.Examiner;
import clocksaudit.solver.Session;
import java.io.IOException;

/** Starts a process for each state. */
final class ProcessSession implements Session {
  private final Puzzle puzzle;
  private final Program program;
  private final Launcher launcher;
  private final Answer answer = new Answer();

  ProcessSession(Puzzle puzzle, Program program, Launcher launcher) {
    this.puzzle = puzzle;
    this.program = program;
    this.launcher = launcher;
  }

  @Override
  public void answer(int[] states, int count, Examiner examiner)
      throws IOException, InterruptedException {
    for (int i = 0; i < count && examiner.mismatchesToStop() > 0; i++) {
      Reply reply = launcher.runAlone(program.input(puzzle, states[i])).reply();
      examiner.handIn(states[i], reply.read(puzzle.moveCount(), answer));
      examiner.answered(i + 1);
    }
  }

  @Override
  public void close() throws IOException {
    launcher.close();
  }
}
