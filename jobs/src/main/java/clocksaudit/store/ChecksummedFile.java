package clocksaudit.store;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.ObjectInputFilter;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.util.Optional;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;

/**
 * Small files that each hold one object and its checksum, so that one that was only partly written
 * is never trusted.
 */
final class ChecksummedFile {
  private static final int MAX_BYTES = 256 << 20;
  private static final ObjectInputFilter OURS =
      ObjectInputFilter.Config.createFilter("clocksaudit.**;java.lang.*;java.util.*;!*");

  private ChecksummedFile() {}

  static void write(HadoopFolder folder, String name, Serializable value) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ObjectOutputStream out = new ObjectOutputStream(new GZIPOutputStream(bytes))) {
      out.writeObject(value);
    }
    folder.write(name, bytes.toByteArray());
  }

  /**
   * Empty if the file is missing or was only partly written. Only the build that wrote a file reads
   * it, since the build is part of the {@link AuditKey}.
   */
  static <T> Optional<T> read(HadoopFolder folder, String name, Class<T> type) throws IOException {
    byte[] stored = folder.read(name, MAX_BYTES);
    byte[] content;
    try (InputStream unpacked = new GZIPInputStream(new ByteArrayInputStream(stored))) {
      // Reading to the end checks gzip's checksum before any object is made.
      content = unpacked.readAllBytes();
    } catch (IOException torn) {
      return Optional.empty();
    }
    try (ObjectInputStream in = new ObjectInputStream(new ByteArrayInputStream(content))) {
      in.setObjectInputFilter(OURS);
      return Optional.of(type.cast(in.readObject()));
    } catch (ClassNotFoundException e) {
      throw new IOException(e);
    }
  }
}
