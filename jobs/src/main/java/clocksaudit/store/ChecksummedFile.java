package clocksaudit.store;

import clocksaudit.text.BadInputException;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InvalidClassException;
import java.io.ObjectInputFilter;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.ObjectStreamClass;
import java.io.Serializable;
import java.util.Arrays;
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

  static void write(Folder folder, String name, Serializable value) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ObjectOutputStream out = new ObjectOutputStream(new GZIPOutputStream(bytes))) {
      out.writeObject(value);
    }
    folder.write(name, bytes.toByteArray());
  }

  /**
   * Empty if the file is missing or was only partly written.
   *
   * @throws BadInputException if it is whole, but its classes have changed since
   */
  static <T> Optional<T> read(Folder folder, String name, Class<T> type) throws IOException {
    byte[] stored = folder.read(name, MAX_BYTES);
    byte[] content;
    try (InputStream unpacked = new GZIPInputStream(new ByteArrayInputStream(stored))) {
      // Reading to the end checks gzip's checksum before any object is made.
      content = unpacked.readAllBytes();
    } catch (IOException torn) {
      return Optional.empty();
    }
    try (ObjectInputStream in = new UnchangedClasses(content)) {
      return Optional.of(type.cast(in.readObject()));
    } catch (IOException | ClassNotFoundException | ClassCastException e) {
      throw new BadInputException(
          "The unfinished audit cannot be resumed, because another build of clocks-audit saved it. Start again with --overwrite in place of --resume.",
          e);
    }
  }

  /** Left to itself, Java would read a record that has changed, and make up its new components. */
  private static final class UnchangedClasses extends ObjectInputStream {
    UnchangedClasses(byte[] content) throws IOException {
      super(new ByteArrayInputStream(content));
      setObjectInputFilter(OURS);
    }

    @Override
    protected Class<?> resolveClass(ObjectStreamClass saved)
        throws IOException, ClassNotFoundException {
      Class<?> type = super.resolveClass(saved);
      String fields = Arrays.toString(ObjectStreamClass.lookupAny(type).getFields());
      if (type.isRecord() && !fields.equals(Arrays.toString(saved.getFields()))) {
        throw new InvalidClassException(saved.getName(), "its components have changed");
      }
      return type;
    }
  }
}
