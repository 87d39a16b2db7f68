package clocksaudit.program.launch;

import static java.util.Objects.requireNonNull;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Names the reason for a crash as a programmer would. */
public final class CrashCause {
  private static final String NO_MODULE = "No module named '([\\w.]{1,60})'";

  /** How Java, Python, C++, the address sanitizer and Pascal name an error on stderr. */
  private static final List<Pattern> NAMED_ERRORS =
      Stream.of(
              "(?m)^Exception in thread \"[^\"]{1,60}\" (?:\\w+\\.){0,9}([\\w$]{1,60})",
              "(?m)^  File \".*\\n(?: .*\\n){0,3}(?:\\w+\\.){0,9}([A-Z]\\w{1,60})(?::|$)",
              "(?m)^ModuleNotFoundError: (" + NO_MODULE + ")",
              "terminate called after throwing an instance of '([\\w:]{1,60})'",
              "AddressSanitizer: ([a-z]+(?:-[a-z]+){1,5})",
              "(?m)^(Runtime error \\d{1,3}) at ",
              "An unhandled exception occurred at .*\\n(\\w{1,60}):")
          .map(Pattern::compile)
          .toList();

  private static final Map<Integer, String> SIGNALS =
      Map.of(
          4,
          "illegal instruction",
          5,
          "trap",
          6,
          "aborted",
          7,
          "bus error",
          8,
          "arithmetic error, such as a division by zero",
          RunResult.SIGSEGV,
          "segmentation fault");

  private CrashCause() {}

  /** The last error that stderr names, else the signal, else the exit status. */
  public static String of(int status, String stderr) {
    return namedError(stderr)
        .orElseGet(
            () -> SIGNALS.getOrDefault(status - RunResult.SIGNALLED, RunResult.describe(status)));
  }

  /** The module that Python could not import, if that is what this cause says. */
  public static Optional<String> missingModule(String cause) {
    return Pattern.compile(NO_MODULE)
        .matcher(cause)
        .results()
        .findFirst()
        .map(found -> found.group(1));
  }

  public static Optional<String> namedError(String stderr) {
    return NAMED_ERRORS.stream()
        .flatMap(pattern -> pattern.matcher(stderr).results())
        .max(Comparator.comparingInt(MatchResult::start))
        .map(error -> error.group(1));
  }

  /**
   * Whether a cause is one of the signals that undefined behaviour gives. A division by zero is
   * explained already.
   */
  public static boolean suggestsUndefinedBehaviour(@Nullable String cause) {
    return Stream.of(4, 5, 7, RunResult.SIGSEGV)
        .anyMatch(signal -> requireNonNull(SIGNALS.get(signal)).equals(cause));
  }
}
