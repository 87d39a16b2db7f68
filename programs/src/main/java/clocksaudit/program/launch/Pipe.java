package clocksaudit.program.launch;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import org.jspecify.annotations.Nullable;

/**
 * A host's stdout or stderr, which its program shares. It collects one run's bytes, up to the line
 * with which the host marks the end of the run. A thread of its own keeps it empty, so a program
 * never waits to write. Bytes are held as Latin-1 text.
 */
final class Pipe {
  private static final int KEPT_AT_THE_END = 2048;
  private static final int MAX_MARK_LENGTH = 128;

  private static final int FEW_BYTES = 4096;
  private static final int PAUSE_MILLIS = 4;

  /** The output of a run of a series other than its last, and the host's report on it. */
  record FinishedRun(String text, boolean flooded, String report) {}

  private final List<FinishedRun> earlier = new ArrayList<>();
  private final String mark;
  private final StringBuilder bytes = new StringBuilder();
  private CountDownLatch ended = new CountDownLatch(0);
  private int limit;
  private int taken;
  private boolean flooded;
  private boolean closed;
  private @Nullable String report;

  Pipe(InputStream in, String mark) {
    this.mark = mark;
    Thread pump = new Thread(() -> pump(in), "program-pipe");
    pump.setDaemon(true);
    pump.start();
  }

  /** Starts a run. Of output past this many bytes, it keeps only the first and the last 2 KiB. */
  synchronized void expect(CountDownLatch ended, int limit) {
    if (report != null) {
      bytes.setLength(0);
    }
    this.ended = ended;
    this.limit = limit;
    earlier.clear();
    taken = 0;
    flooded = false;
    report = null;
    if (closed) {
      ended.countDown();
    }
  }

  private void pump(InputStream in) {
    byte[] buffer = new byte[1 << 16];
    try (in) {
      for (int count = in.read(buffer); count >= 0; count = in.read(buffer)) {
        // Waking for every line of a series would cost more than the runs do.
        if (append(new String(buffer, 0, count, ISO_8859_1)) && count < FEW_BYTES) {
          Thread.sleep(PAUSE_MILLIS);
        }
      }
    } catch (IOException | InterruptedException ignored) {
      // A pipe that breaks has closed, which is noted below.
    }
    synchronized (this) {
      closed = true;
      if (report == null) {
        ended.countDown();
      }
    }
  }

  /**
   * Adds a chunk, and cuts the output at each mark. Returns whether a series of runs is under way.
   */
  private synchronized boolean append(String chunk) {
    if (report != null) {
      return false;
    }
    int from = Math.max(0, bytes.length() - MAX_MARK_LENGTH);
    bytes.append(chunk);
    for (int markAt = bytes.indexOf(mark, from); markAt >= 0; markAt = bytes.indexOf(mark)) {
      int lineEnd = bytes.indexOf("\n", markAt);
      if (lineEnd < 0) {
        break;
      }
      String said = bytes.substring(markAt + mark.length(), lineEnd).strip();
      flooded |= markAt > limit;
      if (!said.startsWith("+")) {
        report = said;
        bytes.setLength(markAt);
        ended.countDown();
        return false;
      }
      earlier.add(new FinishedRun(decode(0, markAt), flooded, said));
      bytes.delete(0, lineEnd + 1);
      flooded = false;
      taken = 0;
    }
    if (bytes.length() > limit + 2 * KEPT_AT_THE_END) {
      flooded = true;
      bytes.delete(limit + KEPT_AT_THE_END, bytes.length() - KEPT_AT_THE_END);
    }
    return !earlier.isEmpty();
  }

  synchronized int earlierCount() {
    return earlier.size();
  }

  synchronized List<FinishedRun> earlier() {
    return List.copyOf(earlier);
  }

  /** The whole lines that have come since the last call. */
  synchronized String takeNewLines() {
    int start = taken;
    taken = Math.max(start, bytes.lastIndexOf("\n", limit - 1) + 1);
    return decode(start, taken);
  }

  /** All of the run's output, up to one byte past the limit. */
  synchronized String output() {
    return decode(0, Math.min(bytes.length(), limit + 1));
  }

  /** All of the run's output, with a gap in the middle if it was too long. */
  synchronized String startAndEnd() {
    return decode(0, bytes.length());
  }

  private String decode(int start, int end) {
    return new String(bytes.substring(start, end).getBytes(ISO_8859_1), UTF_8);
  }

  synchronized boolean flooded() {
    return flooded;
  }

  /** What the host said after its mark, or null if the mark has not come. */
  synchronized @Nullable String report() {
    return report;
  }
}
