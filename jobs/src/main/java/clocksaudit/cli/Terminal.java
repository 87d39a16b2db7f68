package clocksaudit.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.InputStream;
import java.io.PrintWriter;

/**
 * The standard streams.
 *
 * @param interactive whether a person is watching stderr
 */
public record Terminal(InputStream in, PrintWriter out, PrintWriter err, boolean interactive) {
  /** The launcher sets the property, because Java cannot tell whether stderr is a terminal. */
  static Terminal system() {
    return new Terminal(
        System.in,
        new PrintWriter(new FileOutputStream(FileDescriptor.out), true, UTF_8),
        new PrintWriter(System.err, true, UTF_8),
        Boolean.getBoolean("clocks-audit.terminal"));
  }
}
