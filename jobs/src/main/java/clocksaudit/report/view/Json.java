package clocksaudit.report.view;

import clocksaudit.report.Report;
import clocksaudit.report.Summary;
import clocksaudit.store.Columns;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.time.Instant;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A summary as JSON, with the names of its columns. */
public final class Json {
  public static final Columns<Summary> SUMMARY = new Columns<>(Summary.class);

  private Json() {}

  public static String of(Report report) throws IOException {
    return text(values(SUMMARY.values(report.summary())));
  }

  /** The row, with each value in a form that JSON has. */
  public static Map<String, @Nullable Object> values(Map<String, @Nullable Object> row) {
    row.replaceAll(
        (column, value) ->
            value instanceof Enum<?> || value instanceof Instant ? value.toString() : value);
    return row;
  }

  /** In ASCII, so that nothing in it can act on a terminal. */
  public static String text(Object value) throws IOException {
    return new ObjectMapper()
            .writer()
            .with(JsonWriteFeature.ESCAPE_NON_ASCII)
            .writeValueAsString(value)
        + "\n";
  }
}
