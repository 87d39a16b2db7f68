package clocksaudit.analysis;

import clocksaudit.problem.Problem;
import java.io.Serializable;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * What trials showed of a program that fails its first states.
 *
 * @param working settings under which it passed, or null if none were found
 * @param outputProblem what it did on the states one move from solved, or null if it got any right
 */
public record Advice(@Nullable WorkingOptions working, @Nullable OutputProblem outputProblem)
    implements Serializable {
  public static final Advice NONE = new Advice(null, null);

  /** A problem and a time limit under which the program answered this many states right. */
  public record WorkingOptions(Problem problem, Duration timeLimit, int states)
      implements Serializable {}
}
