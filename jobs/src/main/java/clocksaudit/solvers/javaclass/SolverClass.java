package clocksaudit.solvers.javaclass;

import clocksaudit.solver.user.UserFunction;
import clocksaudit.text.BadInputException;
import clocksaudit.text.Text;
import java.io.IOException;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A user's class that has the shape of a solver.
 *
 * @param listsMoves whether it returns moves, and not just their number
 */
public record SolverClass(String name, ClassPath classPath, boolean listsMoves)
    implements Serializable {
  private static final String SHAPE =
      "A solver is a public class with a public constructor that takes no arguments. It implements Function<int[], int[]> to return moves, or ToIntFunction<int[]> to return their number.";

  /** Refuses a class that is missing or has another shape. It runs none of its code. */
  public static SolverClass find(String name, ClassPath classPath) throws IOException {
    return classPath.inspect(
        name,
        SHAPE,
        type -> {
          boolean moves =
              Function.class.isAssignableFrom(type) && hasMethod(type, "apply", int[].class);
          boolean counts =
              ToIntFunction.class.isAssignableFrom(type)
                  && hasMethod(type, "applyAsInt", int.class);
          BadInputException.require(
              moves || counts,
              "%s %s implements neither interface.".formatted(SHAPE, Text.quote(name)));
          return new SolverClass(name, classPath, moves);
        });
  }

  private static boolean hasMethod(Class<?> type, String name, Class<?> returned) {
    return Stream.of(type.getMethods())
        .anyMatch(
            method ->
                method.getName().equals(name)
                    && method.getReturnType() == returned
                    && Arrays.equals(method.getParameterTypes(), new Class<?>[] {int[].class}));
  }

  /** An instance with static fields of its own. */
  @SuppressWarnings("unchecked") // Its methods were checked when it was found.
  public UserFunction newInstance() throws IOException, ReflectiveOperationException {
    Object solver = classPath.newInstance(name);
    return listsMoves
        ? new UserFunction.Moves((Function<int[], int @Nullable []>) solver)
        : new UserFunction.Count((ToIntFunction<int[]>) solver);
  }

  /** The same class, on a machine that has the jars at other paths. */
  public SolverClass withJars(List<String> jars) {
    return new SolverClass(name, new ClassPath(jars, classPath.sha256()), listsMoves);
  }
}
