package clocksaudit.analysis;

import clocksaudit.problem.Problem;
import java.io.Serializable;
import java.time.Duration;

/**
 * Other settings for a program that fails its first states.
 *
 * @param states how many states it got right in a trial with them
 */
public record Advice(Problem problem, Duration timeLimit, Basis basis, int states)
    implements Serializable {
  /** Why the settings are suggested. */
  public enum Basis {
    PASSED_A_TRIAL,
    /** It was right on enough states to be a solution to the problem, though it may have a bug. */
    FITS,
    NAMES_THE_INPUT_FILE
  }
}
