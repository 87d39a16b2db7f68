package clocksaudit.program;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.OutputStream;

/** Keeps the end of what a program wrote to stderr, however much that was. */
final class Tail extends OutputStream {
  private static final int KEPT_BYTES = 800;

  private final byte[] bytes = new byte[KEPT_BYTES];
  private int size;

  @Override
  public void write(int b) {
    write(new byte[] {(byte) b}, 0, 1);
  }

  @Override
  public synchronized void write(byte[] chunk, int offset, int length) {
    int fresh = Math.min(length, KEPT_BYTES);
    int old = Math.min(size, KEPT_BYTES - fresh);
    System.arraycopy(bytes, size - old, bytes, 0, old);
    System.arraycopy(chunk, offset + length - fresh, bytes, old, fresh);
    size = old + fresh;
  }

  synchronized String text() {
    return new String(bytes, 0, size, UTF_8).strip();
  }
}
