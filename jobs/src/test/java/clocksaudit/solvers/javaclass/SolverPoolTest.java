package clocksaudit.solvers.javaclass;

import static org.assertj.core.api.Assertions.assertThat;

import clocksaudit.problem.Problem;
import clocksaudit.puzzle.PuzzleFile;
import clocksaudit.solver.user.GuardedSolver;
import clocksaudit.solver.user.UserFunction;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SolverPoolTest {
  private static GuardedSolver newSolver() {
    return new GuardedSolver(
        Problem.of(PuzzleFile.load("merlin")),
        () -> new UserFunction.Count(board -> 0),
        Duration.ofSeconds(5));
  }

  @Test
  void anIdleInstanceServesItsOwnAuditUntilAnotherAuditNeedsRoom() {
    UUID first = UUID.randomUUID();
    GuardedSolver solver = SolverPool.borrow(first, SolverPoolTest::newSolver);
    SolverPool.giveBack(first, solver);
    assertThat(SolverPool.borrow(first, SolverPoolTest::newSolver)).isSameAs(solver);
    SolverPool.giveBack(first, solver);
    assertThat(SolverPool.borrow(UUID.randomUUID(), SolverPoolTest::newSolver)).isNotSameAs(solver);
    assertThat(SolverPool.borrow(first, SolverPoolTest::newSolver)).isNotSameAs(solver);
  }

  @Test
  void aCopyOfAClassPathThatWasRemovedIsMadeAgain(@TempDir Path folder) throws IOException {
    Files.writeString(folder.resolve("file"), "text");
    Path copy = Path.of(ClassPath.copyOf(List.of(folder)).jars().get(0));
    assertThat(ClassPath.copyOf(List.of(folder)).jars()).containsExactly(copy.toString());
    Files.delete(copy);
    assertThat(Path.of(ClassPath.copyOf(List.of(folder)).jars().get(0))).exists();
  }
}
