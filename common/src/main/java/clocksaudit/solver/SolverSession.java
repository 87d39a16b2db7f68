package clocksaudit.solver;

import clocksaudit.puzzle.Answer;
import clocksaudit.puzzle.Kind;
import java.io.IOException;

/** Runs a solver in this process. */
public final class SolverSession implements Session {
  private static final int STATES_BETWEEN_CHECKS = 256;

  private final Solver solver;
  private final Answer answer = new Answer();

  public SolverSession(Solver solver) {
    this.solver = solver;
  }

  @Override
  public void answer(int[] states, int count, Examiner examiner)
      throws IOException, InterruptedException {
    for (int i = 0; i < count && examiner.mismatchesToStop() > 0; i++) {
      if (i % STATES_BETWEEN_CHECKS == 0) {
        examiner.answered(i);
        if (Thread.interrupted()) {
          throw new InterruptedException();
        }
      }
      answer.clear();
      try {
        solver.solve(states[i], answer);
      } catch (RuntimeException | AssertionError | StackOverflowError e) {
        answer.setFault(Kind.CRASHED, null);
        answer.setDetail(e.toString());
      }
      examiner.handIn(states[i], answer);
    }
  }
}
