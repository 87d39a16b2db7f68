package example;

import clocksaudit.api.ClocksAudit;
import org.junit.jupiter.api.Test;

class HanoiSolverTest {
  @Test
  void solvesEveryState() {
    ClocksAudit.puzzle(new Hanoi(7)).assertMoves(HanoiSolver::solve);
  }
}
