package clocksaudit.cli;

import clocksaudit.text.BadInputException;
import clocksaudit.text.Text;
import clocksaudit.text.UnfinishedException;
import java.io.IOException;

/** The exit statuses. */
final class Status {
  static final int OK = 0;
  static final int MISMATCHES = 1;
  static final int BAD_INPUT = 2;
  static final int UNFINISHED = 3;

  private Status() {}

  /** Prints why a command failed. Whatever the cause, it is never taken for a verdict. */
  static int explain(Throwable failure, Terminal terminal) {
    terminal
        .err()
        .println(
            "clocks-audit: "
                + Text.printable(
                    terminal.interruption().happened()
                        ? UnfinishedException.STOPPED
                        : message(failure)));
    if (failure instanceof BadInputException refusal) {
      Text.lines(refusal.quoted()).forEach(terminal.err()::println);
    }
    if (System.getenv("CLOCKS_AUDIT_LOG") != null) {
      failure.printStackTrace(terminal.err());
    }
    if (terminal.interruption().happened()) {
      return terminal.interruption().status();
    }
    return failure instanceof BadInputException ? BAD_INPUT : UNFINISHED;
  }

  static String message(Throwable failure) {
    if (failure instanceof BadInputException || failure instanceof UnfinishedException) {
      return String.valueOf(failure.getMessage());
    }
    String remedy = "Set CLOCKS_AUDIT_LOG=warn to see more.";
    for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
      if (cause instanceof OutOfMemoryError) {
        return "Out of memory. Give more with --conf spark.driver.memory or spark.executor.memory.";
      } else if (cause instanceof IOException) {
        remedy = "Check that --output and the temporary folder are writable and have room.";
      }
    }
    return "Could not finish: %s. %s".formatted(Text.reason(failure), remedy);
  }
}
