package clocksaudit.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.time.Duration;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a folder for one run, on any file system. Its holder rewrites a file every second, so a run
 * that was killed loses the folder without anyone's help. A holder that was only paused finds
 * another's name in the file, and gives up.
 */
final class Lease implements AutoCloseable {
  static final String NAME = "owner";
  private static final Duration HEARTBEAT_INTERVAL = Duration.ofSeconds(1);
  private static final Duration STALE_AFTER = Duration.ofSeconds(4);
  private static final Duration POLL_INTERVAL = Duration.ofMillis(200);
  private static final int MAX_BYTES = 100;

  private final HadoopFolder folder;
  private final String id = UUID.randomUUID().toString();
  private long beats;
  private boolean ended;
  private boolean lost;

  /** Whether the last write failed, as on a full disk, which can leave the file cut short. */
  private boolean writeFailed;

  private Lease(HadoopFolder folder) {
    this.folder = folder;
  }

  /** Null if a run that is alive holds the folder. */
  static @Nullable Lease take(HadoopFolder folder) throws IOException, InterruptedException {
    boolean isNew = !folder.exists();
    Lease lease = new Lease(folder.create());
    try {
      if (!folder.createFile(NAME) && awaitHeartbeat(folder)) {
        return null;
      }
      lease.write();
    } catch (IOException e) {
      // HDFS also refuses a file that another run is writing at this instant.
      if (awaitHeartbeat(folder)) {
        return null;
      }
      if (isNew) {
        folder.delete();
      }
      throw e;
    }
    Thread thread = new Thread(lease::beat, "lease");
    thread.setDaemon(true);
    thread.start();
    return lease;
  }

  String id() {
    return id;
  }

  private static boolean awaitHeartbeat(HadoopFolder folder)
      throws IOException, InterruptedException {
    String before = owner(folder);
    for (long looks = STALE_AFTER.dividedBy(POLL_INTERVAL); looks > 0; looks--) {
      Thread.sleep(POLL_INTERVAL.toMillis());
      if (!before.equals(owner(folder))) {
        return true;
      }
    }
    return false;
  }

  private synchronized void beat() {
    while (!ended && !lost) {
      try {
        wait(HEARTBEAT_INTERVAL.toMillis());
        if (!ended && isHeld()) {
          write();
        }
      } catch (IOException ignored) {
        // Storage that is full or away for a moment is for the audit's own writes to report.
      } catch (InterruptedException e) {
        return;
      }
    }
  }

  private void write() throws IOException {
    writeFailed = true;
    folder.write(NAME, id + " " + beats++);
    writeFailed = false;
  }

  /**
   * Of two runs that took over a dead run's folder at once, the one that wrote last keeps it. A
   * file that is empty or gone is being rewritten or removed by another run, unless this one failed
   * to write it.
   */
  synchronized boolean isHeld() throws IOException {
    if (!lost) {
      String owner = owner(folder);
      boolean spoiltByUs = writeFailed && id.startsWith(owner) && folder.child(NAME).exists();
      lost = !owner.startsWith(id) && !spoiltByUs;
    }
    return !lost;
  }

  private static String owner(HadoopFolder folder) throws IOException {
    return new String(folder.read(NAME, MAX_BYTES), UTF_8);
  }

  /** Stops rewriting the file, so that the folder can be removed. */
  synchronized void end() {
    ended = true;
    notifyAll();
  }

  /** Lets the next run take the folder at once. */
  @Override
  public synchronized void close() throws IOException {
    end();
    if (isHeld()) {
      folder.child(NAME).delete();
    }
  }
}
