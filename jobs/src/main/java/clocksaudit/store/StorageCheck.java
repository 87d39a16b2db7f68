package clocksaudit.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import clocksaudit.text.Text;
import clocksaudit.text.UnfinishedException;
import java.io.IOException;
import java.io.Serializable;
import java.util.UUID;

/**
 * Shows, before any work depends on it, that executors and the driver can use each other's files.
 */
public record StorageCheck(HadoopFolder folder) implements Serializable {
  static UnfinishedException notShared() {
    return new UnfinishedException(
        "The executors and the driver do not see the same --output. Use shared storage, such as HDFS, an object store or a mount that every machine has.");
  }

  /** On an executor: writes a file as a slice would, and returns its name for {@link #verify}. */
  public String write() throws IOException {
    if (!folder.exists()) {
      throw notShared();
    }
    String name = "probe-" + UUID.randomUUID();
    try {
      folder.child(name).write(name, name);
    } catch (IOException e) {
      throw noRights("The executors cannot write to", e);
    }
    return name;
  }

  /** On the driver: reads and removes what an executor wrote. */
  public void verify(String name) {
    try {
      if (!name.equals(new String(folder.child(name).read(name, name.length()), UTF_8))) {
        throw new IOException("a file cannot be read");
      }
      folder.child(name).delete();
      if (folder.child(name).exists()) {
        throw new IOException("a folder cannot be removed");
      }
    } catch (IOException e) {
      throw noRights("The driver cannot use what the executors write to", e);
    }
  }

  private static UnfinishedException noRights(String who, IOException cause) {
    return new UnfinishedException(
        "%s --output (%s). If they run as different users, give both a group and umask 002, or use storage such as HDFS."
            .formatted(who, Text.reason(cause)),
        cause);
  }
}
