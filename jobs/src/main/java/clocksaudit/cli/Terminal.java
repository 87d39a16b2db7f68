package clocksaudit.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import clocksaudit.progress.Progress;
import clocksaudit.spark.Interruption;
import clocksaudit.text.UnfinishedException;
import java.io.BufferedReader;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.PrintWriter;

/**
 * The standard streams, and the signals that ask a run to stop.
 *
 * @param interactive whether a person is watching stderr
 */
public record Terminal(
    InputStream in,
    PrintWriter out,
    PrintWriter err,
    boolean interactive,
    Interruption interruption) {
  /** The launcher sets the property, because Java cannot tell whether stderr is a terminal. */
  static Terminal system() {
    return new Terminal(
        System.in,
        new PrintWriter(new FileOutputStream(FileDescriptor.out), true, UTF_8),
        new PrintWriter(System.err, true, UTF_8),
        Boolean.getBoolean("clocks-audit.terminal"),
        new Interruption());
  }

  Progress progress() {
    return new Progress(err, interactive, () -> System.nanoTime() / 1_000_000);
  }

  /** Asks a question, if a person is there to answer it. The default answer is no. */
  boolean confirms(String question) throws IOException {
    if (!interactive) {
      return false;
    }
    err.print(question + " [y/N] ");
    err.flush();
    String answer = new BufferedReader(new InputStreamReader(in, UTF_8)).readLine();
    return answer != null && answer.strip().matches("(?i)y(es)?");
  }

  /** Throws unless all that was printed has been written. */
  void checkOut() {
    if (out.checkError()) {
      throw new UnfinishedException(
          "Cannot write the results: stdout is closed or its disk is full.");
    }
  }
}
