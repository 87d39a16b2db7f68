package clocksaudit.job;

import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How the user has asked for a program to be built and run.
 *
 * @param memoryMib null for the default
 * @param harness null if there is none
 * @param given the values of --given
 * @param entries the values of --entry
 */
public record ProgramSettings(
    Duration timeLimit,
    @Nullable Integer memoryMib,
    boolean sanitize,
    boolean cold,
    boolean noSandbox,
    @Nullable String harness,
    List<String> given,
    List<String> entries) {
  public static final ProgramSettings DEFAULT =
      new ProgramSettings(
          Duration.ofSeconds(5), null, false, false, false, null, List.of(), List.of());

  ProgramSettings withSanitize(boolean other) {
    return new ProgramSettings(
        timeLimit, memoryMib, other, cold, noSandbox, harness, given, entries);
  }

  ProgramSettings withEntries(List<String> others) {
    return new ProgramSettings(
        timeLimit, memoryMib, sanitize, cold, noSandbox, harness, given, others);
  }
}
