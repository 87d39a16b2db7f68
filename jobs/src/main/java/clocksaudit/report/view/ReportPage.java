package clocksaudit.report.view;

import static java.util.Objects.requireNonNullElse;

import clocksaudit.report.Report;
import clocksaudit.report.Summary;
import clocksaudit.report.TestCaseRow;
import clocksaudit.text.Packaged;
import clocksaudit.text.Text;
import com.samskivert.mustache.Mustache;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * What report.html shows. Every list in it is bounded, so its size does not follow the mismatches.
 */
public record ReportPage(
    String title,
    String verdict,
    String style,
    boolean inClass,
    String headline,
    String stopped,
    List<SummaryText.Fact> facts,
    String diagnosis,
    List<String> hints,
    String tryCommand,
    String recheckCommand,
    String checker,
    Summary summary,
    LengthChart lengths,
    List<FailureCard> simplest,
    List<FailureCard> failures,
    int cases) {
  private static final int FAILURES_DRAWN = 6;
  private static final int MAX_TITLE_LENGTH = 60;

  /** The page of a solver in a class links back to the class's page. */
  public static String render(Report report, boolean inClass) {
    Summary summary = report.summary();
    Summary.Setup setup = summary.setup();
    List<FailureCard> cards = new ArrayList<>();
    String detailBefore = "";
    for (TestCaseRow row :
        report.casesWithEachKindFirst().stream().limit(FAILURES_DRAWN).toList()) {
      cards.add(FailureCard.of(summary, row, detailBefore, UnaryOperator.identity()));
      detailBefore = row.test().mismatch().detail();
    }
    ReportPage page =
        new ReportPage(
            "%s on %s"
                .formatted(
                    Text.brief(summary.solver(), MAX_TITLE_LENGTH),
                    Text.brief(
                        requireNonNullElse(setup.problem(), summary.puzzle()), MAX_TITLE_LENGTH)),
            SummaryText.verdict(summary),
            !summary.passed() ? "failed" : summary.complete() ? "passed" : "sample",
            inClass,
            SummaryText.headline(summary),
            summary.stopReason() == null ? "" : SummaryText.reason(summary.stopReason()),
            SummaryText.facts(summary),
            Text.printable(summary.diagnosis()),
            SummaryText.hints(summary),
            Text.printable(requireNonNullElse(setup.tryCommand(), "")),
            Text.printable(report.recheckCommand().orElse("")),
            summary.anyShortest() ? SummaryText.NEEDS_A_CHECKER : "",
            summary,
            LengthChart.of(HistogramBar.of(report.lengths())),
            cards.stream().limit(1).toList(),
            cards.stream().skip(1).toList(),
            report.cases().size());
    return render("report", page);
  }

  public static String render(String template, Object content) {
    return Mustache.compiler()
        .emptyStringIsFalse(true)
        .withLoader(name -> new StringReader(Packaged.text(ReportPage.class, name)))
        .compile(Packaged.text(ReportPage.class, template + ".html.mustache"))
        .execute(content);
  }

  /** A part of a whole as an SVG length. */
  static String share(double part, double whole) {
    return Text.decimal(whole == 0 ? 0 : 100 * part / whole, 2) + "%";
  }
}
