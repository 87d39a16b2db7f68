package clocksaudit.runner;

import java.util.Map;

/**
 * One run of a program, from start to end.
 *
 * @param status its exit status, which for a signal is 128 more than the signal's number
 * @param why how it ended, in words
 * @param output what it answered, after the lines that its watch was given
 * @param messages the start and the end of what else it printed, each under the stream's name
 * @param peakKib its most resident memory, or 0 if that was not measured
 */
public record Run(
    Ending ending,
    int status,
    String why,
    String output,
    String messages,
    long nanos,
    long peakKib) {
  static final int SIGNALLED = 128;
  static final int SIGSEGV = 11;

  private static final Map<Integer, String> SIGNALS =
      Map.of(
          4, "SIGILL", 6, "SIGABRT", 8, "SIGFPE", 9, "SIGKILL", SIGSEGV, "SIGSEGV", 13, "SIGPIPE",
          15, "SIGTERM");

  /** How a run can end. */
  public enum Ending {
    WELL,
    CRASHED,
    /** By a signal that people and systems send to end a process. */
    KILLED,
    /** Its watch ended it. */
    STOPPED,
    FLOODED,
    OUT_OF_MEMORY,
    NO_ANSWER_FILE;

    static Ending of(int status) {
      return switch (status - SIGNALLED) {
        case 1, 2, 9, 15 -> KILLED;
        default -> status == 0 ? WELL : CRASHED;
      };
    }
  }

  public Run withOutput(String whole) {
    return new Run(ending, status, why, whole, messages, nanos, peakKib);
  }

  Run ended(Ending other, String words) {
    return new Run(other, status, words, output, messages, nanos, peakKib);
  }

  /** A shell reports a signal in the same way, so it cannot be told from that exit status. */
  static String describe(int status) {
    int signal = status - SIGNALLED;
    if (signal < 1 || signal > 31) {
      return "exit status " + status;
    }
    return "exit status %s (signal %s%s)"
        .formatted(status, signal, SIGNALS.containsKey(signal) ? ", " + SIGNALS.get(signal) : "");
  }
}
