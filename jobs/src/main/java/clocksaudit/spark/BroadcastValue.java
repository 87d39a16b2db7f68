package clocksaudit.spark;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.OutputStream;
import java.io.Serializable;
import java.lang.reflect.Array;
import java.util.Collections;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.function.Function;
import org.apache.spark.broadcast.Broadcast;

/**
 * A value for executors in other processes. It is broadcast as bytes, which any serializer can
 * carry. Its large arrays are broadcast as they are, so that a table of a gigabyte is not copied
 * into those bytes.
 */
final class BroadcastValue<T> implements Shared<T> {
  private static final int LARGE_ARRAY_LENGTH = 1 << 16;

  /** The values that this JVM has, each for as long as Spark keeps its bytes. */
  private static final Map<byte[], Object> DECODED =
      Collections.synchronizedMap(new WeakHashMap<>());

  private final Broadcast<?> encoded;
  private final Class<T> type;

  /** Takes the place of a large array in the bytes. */
  private record LargeArray(Broadcast<?> broadcast) implements Serializable {}

  /** The function broadcasts an array of primitives. */
  BroadcastValue(T value, Class<T> type, Function<Object, Broadcast<?>> broadcaster)
      throws IOException {
    ByteArrayOutputStream buffer = new ByteArrayOutputStream();
    try (ObjectOutputStream out = new Writer(buffer, broadcaster)) {
      out.writeObject(value);
    }
    byte[] bytes = buffer.toByteArray();
    this.type = type;
    encoded = broadcaster.apply(bytes);
    DECODED.put(bytes, value);
  }

  @Override
  public T get() {
    return type.cast(DECODED.computeIfAbsent((byte[]) encoded.value(), BroadcastValue::decode));
  }

  /** Lets go of the value that these bytes stand for, without waiting for the garbage collector. */
  static void forget(Object bytes) {
    DECODED.remove(bytes);
  }

  private static Object decode(byte[] bytes) {
    try (ObjectInputStream in = new Reader(bytes)) {
      return in.readObject();
    } catch (IOException | ClassNotFoundException e) {
      throw new IllegalStateException(e);
    }
  }

  private static final class Writer extends ObjectOutputStream {
    private final Function<Object, Broadcast<?>> broadcaster;

    Writer(OutputStream out, Function<Object, Broadcast<?>> broadcaster) throws IOException {
      super(out);
      this.broadcaster = broadcaster;
      enableReplaceObject(true);
    }

    @Override
    protected Object replaceObject(Object value) {
      boolean isArray =
          value instanceof byte[] || value instanceof int[] || value instanceof long[];
      return isArray && Array.getLength(value) >= LARGE_ARRAY_LENGTH
          ? new LargeArray(broadcaster.apply(value))
          : value;
    }
  }

  private static final class Reader extends ObjectInputStream {
    Reader(byte[] bytes) throws IOException {
      super(new ByteArrayInputStream(bytes));
      enableResolveObject(true);
    }

    @Override
    protected Object resolveObject(Object value) {
      return value instanceof LargeArray array ? array.broadcast.value() : value;
    }
  }
}
