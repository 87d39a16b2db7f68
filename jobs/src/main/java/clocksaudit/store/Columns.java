package clocksaudit.store;

import static java.util.Objects.requireNonNull;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The columns of a record type: one for each component, under its name in snake case. A component
 * that is a record stands for its own columns, which are all null if it is.
 */
public final class Columns<R extends Record> {
  /** Goes before the names of the columns of a component that is a record. */
  @Retention(RetentionPolicy.RUNTIME)
  @java.lang.annotation.Target(ElementType.RECORD_COMPONENT)
  public @interface Prefix {
    String value();
  }

  /** A column, and the accessors that lead from a row to its value. */
  record Column(String name, Class<?> type, List<Method> route) {
    @Nullable Object of(Record row) {
      Object value = row;
      try {
        for (int i = 0; i < route.size() && value != null; i++) {
          value = route.get(i).invoke(value);
        }
      } catch (ReflectiveOperationException e) {
        throw new IllegalStateException(e);
      }
      return value;
    }
  }

  private final Class<R> type;
  private final List<Column> columns = new ArrayList<>();

  public Columns(Class<R> type) {
    this.type = type;
    add(type, "", List.of());
  }

  private void add(Class<?> record, String prefix, List<Method> before) {
    for (RecordComponent component : record.getRecordComponents()) {
      List<Method> route =
          Stream.concat(before.stream(), Stream.of(component.getAccessor())).toList();
      if (component.getType().isRecord()) {
        Prefix own = component.getAnnotation(Prefix.class);
        add(component.getType(), prefix + (own == null ? "" : own.value()), route);
      } else {
        String name = component.getName().replaceAll("[A-Z]", "_$0").toLowerCase(Locale.ROOT);
        columns.add(new Column(prefix + name, component.getType(), route));
      }
    }
  }

  List<Column> all() {
    return columns;
  }

  /** The row's values, by column. */
  public Map<String, @Nullable Object> values(R row) {
    Map<String, @Nullable Object> values = new LinkedHashMap<>();
    columns.forEach(column -> values.put(column.name(), column.of(row)));
    return values;
  }

  /** The row with these values, one for each column in turn. */
  R row(List<@Nullable Object> values) {
    return type.cast(requireNonNull(build(type, values.iterator())));
  }

  private static @Nullable Object build(Class<?> record, Iterator<@Nullable Object> values) {
    Class<?>[] types =
        Stream.of(record.getRecordComponents())
            .map(RecordComponent::getType)
            .toArray(Class<?>[]::new);
    @Nullable Object[] arguments = new Object[types.length];
    for (int i = 0; i < types.length; i++) {
      arguments[i] = types[i].isRecord() ? build(types[i], values) : values.next();
    }
    try {
      return Stream.of(arguments).allMatch(Objects::isNull)
          ? null
          : record.getDeclaredConstructor(types).newInstance(arguments);
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException(e);
    }
  }
}
