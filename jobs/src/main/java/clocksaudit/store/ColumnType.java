package clocksaudit.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import clocksaudit.text.Text;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Map;
import java.util.TreeMap;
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
  private static final String TEXT = "binary %s (STRING);";

  /** Parquet's standard layout for a map, here of text to text. */
  private static final String MAP =
      "group %s (MAP) { repeated group key_value { required binary key (STRING); required binary value (STRING); } }";

  private static final String ENTRIES = "key_value";

  static ColumnType of(Class<?> type) {
    if (type == int.class || type == Integer.class) {
      return new ColumnType(
          "int32 %s;",
          (out, value) -> out.addInteger((Integer) value), (row, name) -> row.getInteger(name, 0));
    } else if (type == long.class || type == Long.class) {
      return new ColumnType(
          "int64 %s;",
          (out, value) -> out.addLong((Long) value), (row, name) -> row.getLong(name, 0));
    } else if (type == double.class || type == Double.class) {
      return new ColumnType(
          "double %s;",
          (out, value) -> out.addDouble((Double) value), (row, name) -> row.getDouble(name, 0));
    } else if (type == boolean.class || type == Boolean.class) {
      return new ColumnType(
          "boolean %s;",
          (out, value) -> out.addBoolean((Boolean) value), (row, name) -> row.getBoolean(name, 0));
    } else if (type == Instant.class) {
      return new ColumnType(
          "int64 %s (TIMESTAMP(MICROS,true));",
          (out, value) -> out.addLong(ChronoUnit.MICROS.between(Instant.EPOCH, (Instant) value)),
          (row, name) -> Instant.EPOCH.plus(row.getLong(name, 0), ChronoUnit.MICROS));
    } else if (type == String.class || type.isEnum()) {
      return new ColumnType(
          TEXT,
          (out, value) -> out.addBinary(binary(value)),
          (row, name) ->
              type.isEnum() ? constant(type, row.getString(name, 0)) : row.getString(name, 0));
    } else if (type == Map.class) {
      return new ColumnType(
          MAP,
          (out, value) -> writeMap(out, (Map<?, ?>) value),
          (row, name) -> readMap(row.getGroup(name, 0)));
    }
    throw new IllegalArgumentException("No column can hold " + type);
  }

  /** Parquet compares, hashes and copies an array much faster than what Binary.fromString makes. */
  private static Binary binary(Object value) {
    return Binary.fromConstantByteArray(value.toString().getBytes(UTF_8));
  }

  private static void writeMap(RecordConsumer out, Map<?, ?> map) {
    out.startGroup();
    // Parquet refuses a field that is started and gets no value.
    if (!map.isEmpty()) {
      out.startField(ENTRIES, 0);
      map.forEach(
          (key, value) -> {
            out.startGroup();
            writeText(out, "key", 0, key);
            writeText(out, "value", 1, value);
            out.endGroup();
          });
      out.endField(ENTRIES, 0);
    }
    out.endGroup();
  }

  private static void writeText(RecordConsumer out, String field, int index, Object text) {
    out.startField(field, index);
    out.addBinary(binary(text));
    out.endField(field, index);
  }

  private static Map<String, String> readMap(Group map) {
    Map<String, String> entries = new TreeMap<>();
    for (int i = 0; i < map.getFieldRepetitionCount(ENTRIES); i++) {
      Group entry = map.getGroup(ENTRIES, i);
      entries.put(entry.getString("key", 0), entry.getString("value", 0));
    }
    return entries;
  }

  private static Object constant(Class<?> type, String text) {
    return Stream.of(type.getEnumConstants())
        .filter(constant -> constant.toString().equals(text))
        .findFirst()
        .orElseThrow(() -> new IllegalArgumentException("unknown value " + Text.quote(text)));
  }
}
