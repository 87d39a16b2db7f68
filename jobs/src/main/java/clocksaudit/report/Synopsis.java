package clocksaudit.report;

import clocksaudit.message.Text;
import clocksaudit.tally.Statistics;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** What the terminal and the page both say of a summary, as printable text. */
record Synopsis(String verdict, String headline, List<Fact> facts, String diagnosis) {
  private static final int MAX_NAME_LENGTH = 200;
  private static final DateTimeFormatter TIME =
      DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss 'UTC'", Locale.ROOT)
          .withZone(ZoneOffset.UTC);

  record Fact(String label, String value) {}

  static Synopsis of(Summary summary) {
    Summary.Subject subject = summary.subject();
    Summary.States states = summary.states();
    List<Fact> facts =
        List.of(
            new Fact("Puzzle", Text.brief(subject.puzzle(), MAX_NAME_LENGTH)),
            new Fact(
                "Solver",
                Text.brief(subject.solver(), MAX_NAME_LENGTH)
                    + (subject.anyShortest() ? " (any shortest answer accepted)" : "")),
            new Fact(
                "States judged",
                "%s of %s (%s)"
                    .formatted(
                        Text.count(states.checked()),
                        Text.count(states.total()),
                        solvable(states))),
            new Fact(
                "Mismatches",
                summary.passed()
                    ? "0"
                    : "%s (%s)"
                        .formatted(
                            Text.count(summary.mismatches()), Text.printable(summary.kinds()))),
            new Fact("Answer length", lengths(summary.lengths())),
            new Fact("Digest", Text.printable(summary.digest())),
            new Fact(
                "Made",
                "%s, in %s"
                    .formatted(
                        TIME.format(summary.origin().startedAt()),
                        Text.duration(summary.origin().elapsedMs()))));
    return new Synopsis(
        summary.passed() ? "PASSED" : "FAILED",
        headline(summary),
        facts,
        Text.printable(summary.diagnosis()));
  }

  private static String headline(Summary summary) {
    Summary.States states = summary.states();
    String checked = Text.count(states.checked(), "state");
    if (summary.passed()) {
      return summary.complete()
          ? "All %s were answered correctly.".formatted(checked)
          : "A sample of %s was answered correctly. The other %s were not tried."
              .formatted(checked, Text.count(states.total() - states.checked()));
    }
    String found = Text.count(summary.mismatches(), "mismatch");
    if (states.checked() < states.planned()) {
      return "%s in %s. The audit stopped early, so it is incomplete.".formatted(found, checked);
    }
    return "%s in %s %s.".formatted(found, summary.complete() ? "all" : "a sample of", checked);
  }

  private static String solvable(Summary.States states) {
    long unsolvable = states.checked() - states.solvable();
    return unsolvable == 0
        ? "all solvable"
        : "%s solvable, %s unsolvable"
            .formatted(Text.count(states.solvable()), Text.count(unsolvable));
  }

  private static String lengths(@Nullable Statistics lengths) {
    if (lengths == null) {
      return "no answer solves its state";
    }
    return "%d to %d, mean %s, median %s, deviation %s"
        .formatted(
            lengths.min(),
            lengths.max(),
            Text.decimal(lengths.mean(), 2),
            Text.decimal(lengths.median(), 1),
            Text.decimal(lengths.stddev(), 2));
  }
}
