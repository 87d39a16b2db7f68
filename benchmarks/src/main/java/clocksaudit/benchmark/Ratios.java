package clocksaudit.benchmark;

import clocksaudit.message.Text;
import java.util.List;
import java.util.Locale;

/** Prints the results as a Markdown table. */
final class Ratios {
  private Ratios() {}

  static void header() {
    System.out.println("| What | Time | Baseline | Ratio | Target |\n|---|---|---|---|---|");
  }

  static void faster(String what, double seconds, double baseline, String target) {
    double ratio = baseline / seconds;
    row(
        what,
        seconds,
        baseline,
        (ratio < 100 ? Text.decimal(ratio, 2) : Text.count((long) ratio)) + " times as fast",
        target);
  }

  static void share(String what, double seconds, double baseline, double most) {
    row(
        what,
        seconds,
        baseline,
        Text.decimal(seconds / baseline, 2) + " of the time",
        "at most " + Text.decimal(most, 2));
  }

  private static void row(
      String what, double seconds, double baseline, String ratio, String target) {
    System.out.println(
        "| " + String.join(" | ", what, time(seconds), time(baseline), ratio, target) + " |");
  }

  private static String time(double seconds) {
    int unit = (int) Math.max(0, Math.ceil(-Math.log10(seconds) / 3));
    return String.format(
        Locale.ROOT,
        "%.3g %s",
        seconds * Math.pow(1000, unit),
        List.of("s", "ms", "µs", "ns").get(unit));
  }
}
