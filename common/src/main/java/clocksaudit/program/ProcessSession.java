package clocksaudit.program;

import clocksaudit.puzzle.Answer;
import clocksaudit.puzzle.Puzzle;
import clocksaudit.solver.Examiner;
import clocksaudit.solver.Session;
import java.io.IOException;

/** Starts a process for each state. */
record ProcessSession(Puzzle puzzle, Program program, Launcher launcher) implements Session {
  @Override
  public void answer(int[] states, int count, Examiner examiner)
      throws IOException, InterruptedException {
    Answer answer = new Answer();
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
