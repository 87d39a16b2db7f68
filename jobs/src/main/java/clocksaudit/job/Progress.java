package clocksaudit.job;

import clocksaudit.message.Text;
import clocksaudit.message.UnfinishedException;
import java.io.PrintWriter;
import java.util.function.LongSupplier;

/** Shows how far a phase has come: as a bar on a terminal, and otherwise as an occasional line. */
public final class Progress implements AutoCloseable {
  private static final long REDRAW_MILLIS = 100;
  private static final long LINE_MILLIS = 10_000;
  private static final int BAR_WIDTH = 24;
  private static final String ERASE_LINE = "\r\033[K";

  private final PrintWriter err;
  private final boolean terminal;
  private final LongSupplier millis;
  private String phase = "";
  private long total;
  private long done;
  private long beganAt;
  private long shownAt;

  public Progress(PrintWriter err, boolean terminal, LongSupplier millis) {
    this.err = err;
    this.terminal = terminal;
    this.millis = millis;
    this.shownAt = millis.getAsLong();
  }

  void begin(String phase, long total) {
    this.phase = phase;
    this.total = Math.max(1, total);
    done = 0;
    beganAt = millis.getAsLong();
    if (terminal) {
      show(beganAt);
    }
  }

  /** Every long phase calls this often, so it is also where an interrupt takes effect. */
  void reach(long reached) {
    if (Thread.interrupted()) {
      throw new UnfinishedException(UnfinishedException.STOPPED);
    }
    done = Math.min(total, Math.max(done, reached));
    long now = millis.getAsLong();
    if (now - shownAt >= (terminal ? REDRAW_MILLIS : LINE_MILLIS)) {
      show(now);
    }
  }

  private void show(long now) {
    shownAt = now;
    long elapsed = now - beganAt;
    boolean tooEarly = done == 0 || (done < total / 100 && elapsed < LINE_MILLIS);
    String time =
        tooEarly
            ? Text.duration(elapsed) + " so far"
            : "about %s left"
                .formatted(
                    Text.duration(
                        1000 * (long) Math.ceil((double) elapsed * (total - done) / done / 1000)));
    String share = 100 * done / total + "%, " + time;
    int filled = (int) (BAR_WIDTH * done / total);
    err.print(
        terminal
            ? "%s%s [%s%s] %s"
                .formatted(
                    ERASE_LINE, phase, "#".repeat(filled), "-".repeat(BAR_WIDTH - filled), share)
            : phase + ": " + share + "\n");
    err.flush();
  }

  /** Prints a line above the bar. */
  void note(String line) {
    close();
    err.println(line);
    err.flush();
  }

  @Override
  public void close() {
    err.print(terminal ? ERASE_LINE : "");
    err.flush();
  }
}
