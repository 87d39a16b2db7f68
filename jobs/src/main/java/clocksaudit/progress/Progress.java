package clocksaudit.progress;

import clocksaudit.text.Text;
import java.io.PrintWriter;
import java.time.Duration;
import java.util.Optional;
import java.util.function.LongSupplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Shows how far a phase has come: as a bar on a terminal, and otherwise as an occasional line. The
 * log gets the start and the end of each phase, and each note.
 */
public final class Progress implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Progress.class);
  private static final long REDRAW_MILLIS = 100;
  private static final long LINE_MILLIS = 10_000;
  private static final long SETTLED_MILLIS = 5000;

  /** While less than this part is done, an estimate must wait longer. */
  private static final double EARLY_PART = 0.01;

  private static final long SETTLED_EARLY_MILLIS = 20_000;
  private static final double MAX_SECONDS = 1e15;

  private static final int BAR_WIDTH = 24;
  private static final String ERASE_LINE = "\r\033[K";

  private final PrintWriter err;
  private final boolean terminal;
  private final LongSupplier millis;

  private String phase = "";
  private long total;
  private long done;
  private long allowed;
  private long beganAt;
  private long shownAt;

  public Progress(PrintWriter err, boolean terminal, LongSupplier millis) {
    this.err = err;
    this.terminal = terminal;
    this.millis = millis;
    this.shownAt = millis.getAsLong();
  }

  public void begin(String phase, long total) {
    begin(phase, total, Long.MAX_VALUE);
  }

  /** For a phase that ends after this many milliseconds, done or not. */
  public void begin(String phase, long total, long allowedMillis) {
    logEndOfPhase();
    LOG.info("Phase started: {}.", phase);
    this.allowed = Math.max(1, allowedMillis);
    this.phase = phase;
    this.total = Math.max(1, total);
    done = 0;
    beganAt = millis.getAsLong();
    if (terminal) {
      show(beganAt);
    }
  }

  private void logEndOfPhase() {
    if (!phase.isEmpty()) {
      LOG.info("Phase ended: {}, after {}.", phase, Text.duration(millis.getAsLong() - beganAt));
    }
  }

  public synchronized void advance(long more) {
    reach(done + more);
  }

  /** Shows that the phase is still going on, if it is time to. */
  public void tick() {
    reach(done);
  }

  public void reach(long reached) {
    done = Math.min(total, Math.max(done, reached));
    long now = millis.getAsLong();
    if (terminal
        ? now - shownAt >= REDRAW_MILLIS
        : now - Math.max(shownAt, beganAt) >= LINE_MILLIS) {
      show(now);
    }
  }

  /** How long the phase will take at its pace so far, once that can be told. */
  public Optional<Duration> timeLeft() {
    long elapsed = millis.getAsLong() - beganAt;
    // The first slices are slow, while code is compiled and programs are set up.
    if (done == 0
        || elapsed < (fractionDone(elapsed) < EARLY_PART ? SETTLED_EARLY_MILLIS : SETTLED_MILLIS)) {
      return Optional.empty();
    }
    double part = fractionDone(elapsed);
    double seconds = (double) elapsed * (1 - part) / part / 1000;
    return Optional.of(Duration.ofSeconds(Math.round(Math.min(MAX_SECONDS, seconds))));
  }

  /** The share of its work or of its time that the phase has behind it, whichever is larger. */
  private double fractionDone(long elapsed) {
    return Math.min(
        1, Math.max((double) done / (double) total, (double) elapsed / (double) allowed));
  }

  private void show(long now) {
    shownAt = now;
    String time =
        timeLeft()
            .map(left -> "about " + Text.duration(left.toMillis()) + " left")
            .orElse(Text.duration(now - beganAt) + " so far");
    double part = fractionDone(now - beganAt);
    String share = (int) (100 * part) + "%, " + time;
    int filled = (int) (BAR_WIDTH * part);
    err.print(
        terminal
            ? "%s%s [%s%s] %s"
                .formatted(
                    ERASE_LINE, phase, "#".repeat(filled), "-".repeat(BAR_WIDTH - filled), share)
            : phase + ": " + share + "\n");
    err.flush();
  }

  /** Prints a line above the bar. */
  public void note(String line) {
    eraseBar();
    LOG.info("{}", line);
    err.println(line);
    err.flush();
  }

  @Override
  public void close() {
    logEndOfPhase();
    eraseBar();
  }

  public void eraseBar() {
    err.print(terminal ? ERASE_LINE : "");
    err.flush();
  }
}
