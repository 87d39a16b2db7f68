package clocksaudit.report;

import clocksaudit.message.Text;
import clocksaudit.tally.Tally;
import com.samskivert.mustache.Mustache;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What report.html shows. Every list in it is bounded, so its size does not follow the mismatches.
 */
record Page(
    Synopsis synopsis,
    boolean passed,
    Summary.Origin origin,
    LengthChart lengths,
    @Nullable FailureMap map,
    List<FailureCard> failures,
    int cases,
    List<ExecutorBar> executors) {
  private static final int FAILURES_DRAWN = 6;

  static String render(Findings findings) {
    Summary summary = findings.summary();
    Tally tally = findings.tally();
    Page page =
        new Page(
            Synopsis.of(summary),
            summary.passed(),
            summary.origin(),
            LengthChart.of(Bin.of(tally.lengths())),
            findings.judged() == null
                ? null
                : FailureMap.of(findings.puzzle(), tally.failing(), findings.judged()),
            tally.simplest().stream()
                .limit(FAILURES_DRAWN)
                .map(mismatch -> FailureCard.of(findings.puzzle(), mismatch))
                .toList(),
            tally.simplest().size(),
            ExecutorBar.of(SliceRow.of(findings.receipts())));
    return Mustache.compiler()
        .emptyStringIsFalse(true)
        .compile(Text.resource(Page.class, "report.html.mustache"))
        .execute(page);
  }

  /** A part of a whole as an SVG length. */
  static String share(double part, double whole) {
    return Text.decimal(whole == 0 ? 0 : 100 * part / whole, 2) + "%";
  }
}
