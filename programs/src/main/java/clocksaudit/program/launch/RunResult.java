package clocksaudit.program.launch;

import clocksaudit.text.Text;
import java.util.Map;

/**
 * One run of a program, from start to end.
 *
 * @param status its exit status, which for a signal is 128 more than the signal's number
 * @param why how it ended, in words
 * @param output all that it answered
 * @param stderr the start and the end of its stderr
 * @param strayStdout the start and the end of stdout, kept when a program that answers in a file
 *     fails
 * @param peakKib its most resident memory, or 0 if that was not measured
 */
public record RunResult(
    Ending ending,
    int status,
    String why,
    String output,
    String stderr,
    String strayStdout,
    Timing timing,
    long peakKib) {
  /** About this much of the start of stderr is kept, and as much of its end. */
  public static final int MESSAGE_BYTES = 2048;

  public static final int SIGNALLED = 128;
  public static final int SIGSEGV = 11;

  private static final int MESSAGES_LENGTH = 800;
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
    TIMED_OUT,
    OUT_OF_MEMORY,
    TOO_MUCH_OUTPUT,
    TOO_MANY_PROCESSES,
    NO_ANSWER_FILE,
    /** Its stop rule ended it. */
    STOPPED,
    /** The machine was so busy that it hardly ran. */
    STARVED,
    /** A warm host cannot tell how this run would end in a new process. */
    NEEDS_NEW_PROCESS;

    public static Ending of(int status) {
      return switch (status - SIGNALLED) {
        case 1, 2, 9, 15 -> KILLED;
        default -> status == 0 ? WELL : CRASHED;
      };
    }
  }

  public RunResult ended(Ending other, String cause) {
    return new RunResult(other, status, cause, output, stderr, strayStdout, timing, peakKib);
  }

  public RunResult withStderr(String other) {
    return new RunResult(ending, status, why, output, other, strayStdout, timing, peakKib);
  }

  /** What it printed beside its answer, each part under the stream's name. */
  public String messages() {
    int each = stderr.isEmpty() || strayStdout.isEmpty() ? MESSAGES_LENGTH : MESSAGES_LENGTH / 2;
    return ((strayStdout.isEmpty() ? "" : "stdout: " + Text.ends(strayStdout, each))
            + (stderr.isEmpty() ? "" : "\nstderr: " + Text.ends(stderr, each)))
        .strip();
  }

  /** A shell reports a signal in the same way, so it cannot be told from that exit status. */
  public static String describe(int status) {
    int signal = status - SIGNALLED;
    if (signal < 1 || signal > 31) {
      return "exit status " + status;
    }
    return "exit status %s (signal %s%s)"
        .formatted(status, signal, SIGNALS.containsKey(signal) ? ", " + SIGNALS.get(signal) : "");
  }
}
