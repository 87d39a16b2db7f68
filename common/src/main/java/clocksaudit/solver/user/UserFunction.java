package clocksaudit.solver.user;

import java.io.IOException;
import java.util.function.Function;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/**
 * A user's solver, in one of the two shapes that it may have. Each is given the board's faces in
 * reading order.
 */
public sealed interface UserFunction {
  /** Returns move numbers from 1, or null for impossible. */
  record Moves(Function<int[], int @Nullable []> function) implements UserFunction {}

  /** Returns the fewest moves, or -1 for impossible. */
  record Count(ToIntFunction<int[]> function) implements UserFunction {}

  /** Makes a solver, which may take long or throw. */
  interface Factory {
    UserFunction make() throws IOException, ReflectiveOperationException;
  }
}
