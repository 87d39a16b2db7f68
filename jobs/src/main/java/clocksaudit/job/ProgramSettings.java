package clocksaudit.job;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * How the user has asked for a program to be built and run.
 *
 * @param memoryMib null for the default
 * @param harness null if there is none
 */
public record ProgramSettings(
    Duration timeLimit,
    @Nullable Integer memoryMib,
    boolean sanitize,
    boolean cold,
    boolean noSandbox,
    @Nullable String harness) {
  public static final ProgramSettings DEFAULT =
      new ProgramSettings(Duration.ofSeconds(5), null, false, false, false, null);

  ProgramSettings withSanitize(boolean other) {
    return new ProgramSettings(timeLimit, memoryMib, other, cold, noSandbox, harness);
  }
}
