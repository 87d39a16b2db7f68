package clocksaudit.spark;

import java.io.Serializable;
import org.apache.spark.broadcast.Broadcast;

/** A value that each executor fetches once, however many tasks use it. */
public final class Shared<T> implements Serializable {
  private final Broadcast<?> broadcast;
  private final Class<T> type;

  /** Carries what Kryo is not told about, such as a user's program, by Java's serialisation. */
  record JavaSerialized(Object content) implements Serializable {}

  Shared(Broadcast<?> broadcast, Class<T> type) {
    this.broadcast = broadcast;
    this.type = type;
  }

  public T get() {
    Object value = broadcast.value();
    return type.cast(value instanceof JavaSerialized parcel ? parcel.content() : value);
  }
}
