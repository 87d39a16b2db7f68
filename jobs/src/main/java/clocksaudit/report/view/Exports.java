package clocksaudit.report.view;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import clocksaudit.report.Grades;
import clocksaudit.report.Report;
import clocksaudit.report.SliceRow;
import clocksaudit.report.Summary;
import clocksaudit.store.Columns;
import clocksaudit.text.Text;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.StringWriter;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;
import org.jspecify.annotations.Nullable;

/** The views that other programs read. In each, a file's name or a program's words stay text. */
public final class Exports {
  private static final Columns<Summary> SUMMARY = new Columns<>(Summary.class);
  private static final Columns<Grades.Line> LINE = new Columns<>(Grades.Line.class);

  private Exports() {}

  public static String json(Report report) throws IOException {
    return json(values(SUMMARY.values(report.summary())));
  }

  /** Each row has the columns of its summary, if it has one, and those of grades.csv. */
  public static String json(Grades grades) throws IOException {
    List<Map<String, @Nullable Object>> objects = new ArrayList<>();
    for (Grades.Line line : grades.lines()) {
      Report report = grades.reports().get(line.solver());
      Map<String, @Nullable Object> object =
          new LinkedHashMap<>(
              report == null ? Map.of("passed", false) : SUMMARY.values(report.summary()));
      object.putAll(LINE.values(line));
      objects.add(values(object));
    }
    return json(objects);
  }

  private static Map<String, @Nullable Object> values(Map<String, @Nullable Object> row) {
    row.replaceAll(
        (column, value) ->
            value instanceof Enum<?> || value instanceof Instant ? value.toString() : value);
    return row;
  }

  /** In ASCII, so that nothing in it can act on a terminal. */
  private static String json(Object value) throws IOException {
    return new ObjectMapper()
            .writer()
            .with(JsonWriteFeature.ESCAPE_NON_ASCII)
            .writeValueAsString(value)
        + "\n";
  }

  /** It starts with a byte-order mark, without which Excel does not read it as UTF-8. */
  public static String csv(Grades grades) {
    List<Map<String, @Nullable Object>> rows = grades.lines().stream().map(LINE::values).toList();
    StringBuilder csv =
        new StringBuilder("\uFEFF" + String.join(",", rows.get(0).keySet())).append("\r\n");
    rows.forEach(
        row ->
            csv.append(row.values().stream().map(Exports::cell).collect(joining(",")))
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

  /** A suite with one test case. */
  public static String junit(Report report) throws IOException {
    Summary summary = report.summary();
    Grades.Grade grade =
        new Grades.Grade(
            summary.formatVersion(),
            requireNonNullElse(summary.setup().problem(), summary.puzzle()),
            Grades.Line.withoutReport(
                summary.solver(),
                summary.passed() ? Grades.Verdict.PASSED : Grades.Verdict.FAILED,
                summary.diagnosis()),
            null,
            null);
    return junit(
        new Grades(
            List.of(grade), List.of(), List.of(), List.of(), Map.of(summary.solver(), report)));
  }

  public static String junit(Grades grades) throws IOException {
    StringWriter text = new StringWriter();
    String problem = Text.printable(grades.grades().get(0).problem());
    try {
      XMLStreamWriter xml = XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(text);
      xml.writeStartDocument("UTF-8", "1.0");
      xml.writeStartElement("testsuite");
      xml.writeAttribute("name", problem);
      xml.writeAttribute("tests", Integer.toString(grades.lines().size()));
      xml.writeAttribute(
          "failures",
          Long.toString(
              grades.lines().stream()
                  .filter(line -> line.verdict() != Grades.Verdict.PASSED)
                  .count()));
      xml.writeAttribute("errors", "0");
      xml.writeAttribute("time", seconds(grades.reports().values().stream()));
      for (Grades.Line line : grades.lines()) {
        xml.writeCharacters("\n");
        xml.writeStartElement("testcase");
        xml.writeAttribute("classname", problem);
        Report report = grades.reports().get(line.solver());
        boolean passed = line.verdict() == Grades.Verdict.PASSED;
        // A CI server shows little more than the name of a test that has passed.
        boolean passedOnASample = passed && report != null && !report.summary().complete();
        xml.writeAttribute(
            "name",
            Text.printable(requireNonNullElse(line.student(), line.solver()))
                + (passedOnASample ? " (sample)" : ""));
        xml.writeAttribute("time", seconds(Stream.ofNullable(report)));
        xml.writeStartElement(passed ? "system-out" : "failure");
        if (!passed) {
          xml.writeAttribute("type", line.verdict().toString());
          xml.writeAttribute("message", line.brief());
        }
        xml.writeCharacters(
            passed && report != null
                ? "Passed on " + ClassRow.judged(report.summary()) + " states."
                : failureText(line, report));
        xml.writeEndElement();
        xml.writeEndElement();
      }
      xml.writeEndDocument();
      xml.close();
    } catch (XMLStreamException e) {
      throw new IOException(e);
    }
    return text + "\n";
  }

  private static String failureText(Grades.Line line, @Nullable Report report) {
    List<String> lines = new ArrayList<>(Text.lines(line.diagnosis()));
    if (report != null) {
      lines.add("");
      lines.addAll(TerminalView.simplestFailures(report));
    }
    return String.join("\n", lines).stripTrailing();
  }

  /** The time that the slices of these reports took. */
  private static String seconds(Stream<Report> reports) {
    return Text.decimal(
        reports.flatMap(report -> report.slices().stream()).mapToDouble(SliceRow::elapsedMs).sum()
            / 1000,
        3);
  }
}
