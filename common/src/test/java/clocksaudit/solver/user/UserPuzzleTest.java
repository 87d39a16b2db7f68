package clocksaudit.solver.user;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import clocksaudit.api.CustomPuzzle;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

class UserPuzzleTest {
  @Test
  void aMoveThatNeverReturnsIsNamed() {
    CustomPuzzle hangs =
        new CustomPuzzle() {
          @Override
          public List<int[]> starts() {
            return List.of(new int[] {4, 5});
          }

          @Override
          public int moveCount() {
            return 2;
          }

          @Override
          public int[] move(int[] board, int move) {
            while (move == 2 && !Thread.currentThread().isInterrupted()) {
              java.util.concurrent.locks.LockSupport.park();
            }
            return board;
          }

          @Override
          public boolean isSolved(int[] board) {
            return true;
          }
        };
    assertThatThrownBy(
            () -> UserPuzzle.explore("hangs", () -> hangs, () -> {}, Duration.ofSeconds(1)))
        .hasMessageContaining("Its latest call was move 2 on the board 4 5.");
  }

  @Test
  void anExceptionWhoseCausesFormACycleIsDescribed() {
    Exception outer = new Exception("loop");
    outer.initCause(new Exception("loop", outer));
    assertThat(GuardedSolver.describe(outer)).startsWith("java.lang.Exception: loop");
  }
}
