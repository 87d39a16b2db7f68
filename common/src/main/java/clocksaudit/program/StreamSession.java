package clocksaudit.program;

import clocksaudit.puzzle.Puzzle;
import clocksaudit.solver.Examiner;
import clocksaudit.solver.Session;
import java.io.IOException;
import java.util.Arrays;

/** Gives each block of states to one process, and to more only when that one goes wrong. */
record StreamSession(Puzzle puzzle, Program program, Launcher launcher) implements Session {
  @Override
  public void answer(int[] states, int count, Examiner examiner)
      throws IOException, InterruptedException {
    for (int from = 0; from < count && examiner.mismatchesToStop() > 0; ) {
      Batch batch =
          new Batch(puzzle, program, launcher, Arrays.copyOfRange(states, from, count), examiner);
      new Inquiry(batch, program.timeLimit()).settleAll();
      from += batch.handIn();
    }
  }

  @Override
  public void close() throws IOException {
    launcher.close();
  }
}
