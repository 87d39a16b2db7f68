package clocksaudit.report.view;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import clocksaudit.report.Report;
import clocksaudit.report.SliceRow;
import clocksaudit.report.Summary;
import clocksaudit.text.Text;
import java.io.IOException;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;
import org.jspecify.annotations.Nullable;

/** Verdicts as the XML of a JUnit test suite, which CI servers show. */
public final class JUnitXml {
  private JUnitXml() {}

  /**
   * The test case of one solver.
   *
   * @param report null if the solver has none
   * @param failure null if the solver has passed
   */
  public record Case(String name, @Nullable Report report, @Nullable Failure failure) {}

  /** The message is the diagnosis on one line. */
  public record Failure(String type, String message, String diagnosis) {}

  /** A suite with one test case. */
  public static String of(Report report) throws IOException {
    Summary summary = report.summary();
    Failure failure =
        summary.passed()
            ? null
            : new Failure("failed", Text.printable(summary.diagnosis()), summary.diagnosis());
    return of(
        requireNonNullElse(summary.setup().problem(), summary.puzzle()),
        List.of(new Case(summary.solver(), report, failure)));
  }

  public static String of(String problem, List<Case> cases) throws IOException {
    StringWriter text = new StringWriter();
    try {
      XMLStreamWriter xml = XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(text);
      xml.writeStartDocument("UTF-8", "1.0");
      xml.writeStartElement("testsuite");
      xml.writeAttribute("name", Text.printable(problem));
      xml.writeAttribute("tests", Integer.toString(cases.size()));
      xml.writeAttribute(
          "failures", Long.toString(cases.stream().filter(test -> test.failure != null).count()));
      xml.writeAttribute("errors", "0");
      xml.writeAttribute("time", seconds(cases));
      for (Case test : cases) {
        xml.writeCharacters("\n");
        write(problem, test, xml);
      }
      xml.writeEndDocument();
      xml.close();
    } catch (XMLStreamException e) {
      throw new IOException(e);
    }
    return text + "\n";
  }

  private static void write(String problem, Case test, XMLStreamWriter xml)
      throws XMLStreamException {
    xml.writeStartElement("testcase");
    xml.writeAttribute("classname", Text.printable(problem));
    // A CI server shows little more than the name of a test that has passed.
    boolean passedOnASample =
        test.failure == null && !requireNonNull(test.report).summary().complete();
    xml.writeAttribute("name", Text.printable(test.name) + (passedOnASample ? " (sample)" : ""));
    xml.writeAttribute("time", seconds(List.of(test)));
    if (test.failure == null) {
      xml.writeStartElement("system-out");
      xml.writeCharacters(
          "Passed on " + SummaryText.judged(requireNonNull(test.report).summary()) + " states.");
    } else {
      xml.writeStartElement("failure");
      xml.writeAttribute("type", test.failure.type);
      xml.writeAttribute("message", test.failure.message);
      xml.writeCharacters(failureText(test.failure, test.report));
    }
    xml.writeEndElement();
    xml.writeEndElement();
  }

  private static String failureText(Failure failure, @Nullable Report report) {
    List<String> lines = new ArrayList<>(Text.lines(failure.diagnosis));
    if (report != null) {
      lines.add("");
      lines.addAll(TerminalView.simplestFailures(report));
    }
    return String.join("\n", lines).stripTrailing();
  }

  /** The time that the slices of these solvers took. */
  private static String seconds(List<Case> cases) {
    double millis =
        cases.stream()
            .flatMap(test -> Stream.ofNullable(test.report))
            .flatMap(report -> report.slices().stream())
            .mapToDouble(SliceRow::elapsedMs)
            .sum();
    return Text.decimal(millis / 1000, 3);
  }
}
