package clocksaudit.store;

import clocksaudit.text.Text;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.io.api.RecordConsumer;

/**
 * How the values of one Java type are stored in Parquet.
 *
 * @param stored the column's type in a schema, with a place for its name
 */
record ColumnType(
    String stored,
    BiConsumer<RecordConsumer, Object> writer,
    BiFunction<Group, String, Object> reader) {
  private static final String TEXT = "binary %s (STRING)";

  static ColumnType of(Class<?> type) {
    if (type == int.class || type == Integer.class) {
      return new ColumnType(
          "int32 %s",
          (out, value) -> out.addInteger((Integer) value), (row, name) -> row.getInteger(name, 0));
    } else if (type == long.class || type == Long.class) {
      return new ColumnType(
          "int64 %s",
          (out, value) -> out.addLong((Long) value), (row, name) -> row.getLong(name, 0));
    } else if (type == double.class || type == Double.class) {
      return new ColumnType(
          "double %s",
          (out, value) -> out.addDouble((Double) value), (row, name) -> row.getDouble(name, 0));
    } else if (type == boolean.class || type == Boolean.class) {
      return new ColumnType(
          "boolean %s",
          (out, value) -> out.addBoolean((Boolean) value), (row, name) -> row.getBoolean(name, 0));
    } else if (type == Instant.class) {
      return new ColumnType(
          "int64 %s (TIMESTAMP(MICROS,true))",
          (out, value) -> out.addLong(ChronoUnit.MICROS.between(Instant.EPOCH, (Instant) value)),
          (row, name) -> Instant.EPOCH.plus(row.getLong(name, 0), ChronoUnit.MICROS));
    } else if (type == String.class || type.isEnum()) {
      return new ColumnType(
          TEXT,
          (out, value) -> out.addBinary(Binary.fromString(value.toString())),
          (row, name) ->
              type.isEnum() ? constant(type, row.getString(name, 0)) : row.getString(name, 0));
    }
    throw new IllegalArgumentException("No column can hold " + type);
  }

  private static Object constant(Class<?> type, String text) {
    return Stream.of(type.getEnumConstants())
        .filter(constant -> constant.toString().equals(text))
        .findFirst()
        .orElseThrow(() -> new IllegalArgumentException("unknown value " + Text.quote(text)));
  }
}
