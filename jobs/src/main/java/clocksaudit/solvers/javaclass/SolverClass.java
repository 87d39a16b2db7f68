package clocksaudit.solvers.javaclass;

import clocksaudit.solver.user.UserFunction;
import clocksaudit.text.BadInputException;
import clocksaudit.text.Text;
import java.io.IOException;
import java.io.Serializable;
import java.lang.reflect.Modifier;
import java.net.URLClassLoader;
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
    try (URLClassLoader loader = classPath.newLoader()) {
      Class<?> type = Class.forName(name, false, loader);
      boolean moves =
          Function.class.isAssignableFrom(type) && hasMethod(type, "apply", int[].class);
      if (!Modifier.isPublic(type.getModifiers()) || Modifier.isAbstract(type.getModifiers())) {
        throw refusal(name, "is not public, or is abstract");
      } else if (Stream.of(type.getConstructors())
          .noneMatch(constructor -> constructor.getParameterCount() == 0)) {
        throw refusal(name, "has no such constructor");
      } else if (!moves
          && !(ToIntFunction.class.isAssignableFrom(type)
              && hasMethod(type, "applyAsInt", int.class))) {
        throw refusal(name, "implements neither interface");
      }
      return new SolverClass(name, classPath, moves);
    } catch (ClassNotFoundException e) {
      throw new BadInputException(
          "There is no class %s on the class path. Give its whole name, such as com.acme.Mine, and its jar or folder of classes."
              .formatted(Text.quote(name)),
          e);
    } catch (LinkageError e) {
      throw new BadInputException(
          "The class %s cannot be loaded: %s."
              .formatted(Text.quote(name), Text.brief(e.toString(), 300)),
          e);
    }
  }

  private static boolean hasMethod(Class<?> type, String name, Class<?> returned) {
    return Stream.of(type.getMethods())
        .anyMatch(
            method ->
                method.getName().equals(name)
                    && method.getReturnType() == returned
                    && Arrays.equals(method.getParameterTypes(), new Class<?>[] {int[].class}));
  }

  private static BadInputException refusal(String name, String fault) {
    return new BadInputException("%s %s %s.".formatted(SHAPE, Text.quote(name), fault));
  }

  /** An instance from a new class loader, which becomes the calling thread's context loader. */
  @SuppressWarnings("unchecked") // Its methods were checked when it was found.
  public UserFunction newInstance() throws IOException, ReflectiveOperationException {
    ClassLoader loader = classPath.newLoader();
    Thread.currentThread().setContextClassLoader(loader);
    Object solver = Class.forName(name, true, loader).getConstructor().newInstance();
    return listsMoves
        ? new UserFunction.Moves((Function<int[], int @Nullable []>) solver)
        : new UserFunction.Count((ToIntFunction<int[]>) solver);
  }

  /** The same class, on a machine that has the jars at other paths. */
  public SolverClass withJars(List<String> jars) {
    return new SolverClass(name, new ClassPath(jars, classPath.sha256()), listsMoves);
  }
}
