package clocksaudit.spark;

import static java.util.Objects.requireNonNull;

import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;

/**
 * A value for the tasks of local mode, which run in the driver. A broadcast would serialise it for
 * nobody, and for a large table that takes a second and as much memory again.
 */
record LocalValue<T>(UUID id, Class<T> type) implements Shared<T> {
  private static final Map<UUID, Object> VALUES = new ConcurrentHashMap<>();

  static <T> LocalValue<T> of(T value, Class<T> type) {
    LocalValue<T> local = new LocalValue<>(UUID.randomUUID(), type);
    VALUES.put(local.id, value);
    return local;
  }

  @Override
  public T get() {
    return type.cast(requireNonNull(VALUES.get(id), "the audit has ended"));
  }

  void forget() {
    VALUES.remove(id);
  }
}
