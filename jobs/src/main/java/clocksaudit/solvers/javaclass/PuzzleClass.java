package clocksaudit.solvers.javaclass;

import clocksaudit.api.CustomPuzzle;
import clocksaudit.puzzle.Puzzle;
import clocksaudit.solver.user.UserPuzzle;
import clocksaudit.text.BadInputException;
import clocksaudit.text.Text;
import java.io.IOException;

/** Loads the class that --puzzle-class names. */
public final class PuzzleClass {
  private static final String SHAPE =
      "A puzzle class is a public class with a public constructor that takes no arguments. It implements clocksaudit.api.CustomPuzzle.";

  private PuzzleClass() {}

  /** Explores its puzzle. The last argument is called often, and may throw to stop that. */
  public static Puzzle explore(String name, ClassPath classPath, Runnable tick)
      throws IOException, InterruptedException {
    BadInputException.require(
        classPath.inspect(name, SHAPE, CustomPuzzle.class::isAssignableFrom),
        "%s %s does not implement it.".formatted(SHAPE, Text.quote(name)));
    return UserPuzzle.explore(name, () -> (CustomPuzzle) classPath.newInstance(name), tick);
  }
}
