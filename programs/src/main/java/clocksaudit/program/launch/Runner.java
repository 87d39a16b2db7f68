package clocksaudit.program.launch;

import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Runs a program, one run at a time. All that the program does comes back as a {@link RunResult}.
 * An exception is our trouble or the machine's.
 */
public interface Runner {
  /**
   * What one run is given.
   *
   * @param reads the file that gets the input, or null for stdin
   * @param writes the file that holds the answer, or null for stdout
   * @param maxOutput the most bytes of answer
   */
  record Request(
      @SuppressWarnings("ArrayRecordComponent") byte[] input,
      @Nullable String reads,
      @Nullable String writes,
      int maxOutput,
      TimeLimit timeLimit) {}

  /** Takes any new whole lines of a run's stdout, and tells how many answers there are by now. */
  interface AnswerCounter {
    AnswerCounter NONE = newLines -> 0;

    int count(String newLines);
  }

  /** Is asked every few milliseconds whether to end a run that is within its limits. */
  interface StopRule {
    StopRule NEVER = (answers, justAnswered) -> false;

    boolean stops(int answers, boolean justAnswered);
  }

  RunResult run(Request request, AnswerCounter counter, StopRule stop)
      throws IOException, InterruptedException;

  default RunResult run(Request request) throws IOException, InterruptedException {
    return run(request, AnswerCounter.NONE, StopRule.NEVER);
  }

  /**
   * Runs the first request, and may go on to the next while each run exits with 0 quickly. They
   * must differ in their input alone, and be no more than 500.
   */
  default List<RunResult> runSeries(List<Request> requests)
      throws IOException, InterruptedException {
    return List.of(run(requests.get(0)));
  }

  /**
   * A warm host measures memory only roughly. If its next run has a higher peak than this, a new
   * process must measure it.
   */
  default long trustedPeakKib() {
    return Long.MAX_VALUE;
  }
}
