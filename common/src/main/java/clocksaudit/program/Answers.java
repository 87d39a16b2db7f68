package clocksaudit.program;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;

/**
 * Collects a program's answers to some states. Each line is one answer, and the last answer is all
 * that follows the line before it. One thread writes while another watches.
 */
final class Answers extends OutputStream {
  static final int MAX_ANSWER_BYTES = 1 << 20;

  /** More than this is no fault, but a sign that the states must come in smaller batches. */
  private static final int MAX_TOTAL_BYTES = 16 << 20;

  private final int[] starts;
  private byte[] bytes = new byte[128];
  private int size;
  private int current;
  private long currentSince = System.nanoTime();
  private boolean flooded;
  private boolean overfull;

  Answers(int states) {
    starts = new int[states];
  }

  @Override
  public void write(int b) throws IOException {
    write(new byte[] {(byte) b}, 0, 1);
  }

  @Override
  public synchronized void write(byte[] chunk, int offset, int length) throws IOException {
    if (size + length > bytes.length) {
      bytes = Arrays.copyOf(bytes, Math.max(size + length, 2 * bytes.length));
    }
    long now = System.nanoTime();
    for (int i = offset; i < offset + length; i++) {
      bytes[size++] = chunk[i];
      overfull = size > MAX_TOTAL_BYTES;
      flooded = overfull || size - starts[current] > MAX_ANSWER_BYTES;
      if (flooded) {
        throw new IOException("Too much output");
      }
      if (chunk[i] == '\n' && current < starts.length - 1) {
        starts[++current] = size;
        currentSince = now;
      }
    }
  }

  /** How many answers came before the one that is awaited. */
  synchronized int finished() {
    return current;
  }

  synchronized long nanosOnCurrent() {
    return System.nanoTime() - currentSince;
  }

  synchronized boolean flooded() {
    return flooded;
  }

  /** Whether the flood was many answers together, rather than one. */
  synchronized boolean overfull() {
    return overfull;
  }

  synchronized String text(int index) {
    int end = index < current ? starts[index + 1] : size;
    return new String(bytes, starts[index], end - starts[index], UTF_8);
  }
}
