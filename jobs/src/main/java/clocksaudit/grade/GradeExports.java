package clocksaudit.grade;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import clocksaudit.report.Report;
import clocksaudit.report.view.JUnitXml;
import clocksaudit.report.view.Json;
import clocksaudit.store.Columns;
import clocksaudit.text.Text;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The views of a class that other programs read. In each, a file's name or a program's words stay
 * text.
 */
public final class GradeExports {
  private static final Columns<Grades.Line> LINE = new Columns<>(Grades.Line.class);

  private GradeExports() {}

  /** Each row has the columns of its summary, if it has one, and those of grades.csv. */
  public static String json(Grades grades) throws IOException {
    List<Map<String, @Nullable Object>> objects = new ArrayList<>();
    for (Grades.Line line : grades.lines()) {
      Report report = grades.reports().get(line.solver());
      Map<String, @Nullable Object> object =
          new LinkedHashMap<>(
              report == null ? Map.of("passed", false) : Json.SUMMARY.values(report.summary()));
      object.putAll(LINE.values(line));
      objects.add(Json.values(object));
    }
    return Json.text(objects);
  }

  /** It starts with a byte-order mark, without which Excel does not read it as UTF-8. */
  public static String csv(Grades grades) {
    List<Map<String, @Nullable Object>> rows = grades.lines().stream().map(LINE::values).toList();
    StringBuilder csv =
        new StringBuilder("\uFEFF" + String.join(",", rows.get(0).keySet())).append("\r\n");
    rows.forEach(
        row ->
            csv.append(row.values().stream().map(GradeExports::cell).collect(joining(",")))
                .append("\r\n"));
    return csv.toString();
  }

  /**
   * A spreadsheet takes text for a formula by its first sign, unless an apostrophe comes before.
   */
  private static String cell(@Nullable Object value) {
    if (!(value instanceof String text)) {
      return value == null ? "" : value.toString();
    }
    // Some spreadsheets split at semicolons, whatever the quotes.
    String safe = String.join(" ", Text.lines(text)).replaceAll("(^|;)(?=[\\s\"]*[-=+@])", "$1'");
    return '"' + safe.replace("\"", "\"\"") + '"';
  }

  static String junit(Grades grades) throws IOException {
    List<JUnitXml.Case> cases = new ArrayList<>();
    for (Grades.Line line : grades.lines()) {
      cases.add(
          new JUnitXml.Case(
              requireNonNullElse(line.student(), line.solver()),
              grades.reports().get(line.solver()),
              line.verdict() == Grades.Verdict.PASSED
                  ? null
                  : new JUnitXml.Failure(
                      line.verdict().toString(), line.brief(), line.diagnosis())));
    }
    return JUnitXml.of(grades.grades().get(0).problem(), cases);
  }
}
