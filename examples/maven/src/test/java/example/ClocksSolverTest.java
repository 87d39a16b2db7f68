package example;

import clocksaudit.api.ClocksAudit;
import org.junit.jupiter.api.Test;

class ClocksSolverTest {
  @Test
  void solvesEveryState() {
    ClocksAudit.puzzle("clocks").assertMoves(ClocksSolver::solve);
  }
}
