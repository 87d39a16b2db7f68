package clocksaudit.benchmark;

import clocksaudit.text.Text;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;

/** Prints the results as a Markdown table. */
final class Ratios {
  private Ratios() {}

  static void header() {
    System.out.println("| What | Time | Baseline | Ratio | Target |\n|---|---|---|---|---|");
  }

  static void faster(String what, double seconds, double baseline, String target) {
    double ratio = baseline / seconds;
    row(what, seconds, baseline, rounded(ratio) + " times as fast", target);
  }

  static void share(String what, double seconds, double baseline, String target) {
    row(what, seconds, baseline, rounded(seconds / baseline) + " times as long", target);
  }

  /** Runs differ by some percent, so two digits are all that a figure has. */
  private static String rounded(double figure) {
    BigDecimal digits = BigDecimal.valueOf(figure).round(new MathContext(2));
    return figure < 1000 ? digits.toPlainString() : Text.count(digits.longValue());
  }

  private static void row(
      String what, double seconds, double baseline, String ratio, String target) {
    System.out.println(
        "| " + String.join(" | ", what, time(seconds), time(baseline), ratio, target) + " |");
  }

  private static String time(double seconds) {
    int unit = (int) Math.max(0, Math.ceil(-Math.log10(seconds) / 3));
    return rounded(seconds * Math.pow(1000, unit)) + " " + List.of("s", "ms", "µs", "ns").get(unit);
  }
}
