package clocksaudit.report.view;

import clocksaudit.report.Grades;
import clocksaudit.report.Summary;
import clocksaudit.tally.PeakUsage;
import clocksaudit.tally.Statistics;
import clocksaudit.tally.StopReason;
import clocksaudit.text.Text;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What the printout and the page both say of a summary, as printable text. */
final class SummaryText {
  private static final int MAX_NAME_LENGTH = 200;
  private static final DateTimeFormatter TIME =
      DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss 'UTC'", Locale.ROOT)
          .withZone(ZoneOffset.UTC);

  record Fact(String label, String value) {}

  private SummaryText() {}

  static String verdict(Summary summary) {
    return summary.passed() ? "PASSED" : "FAILED";
  }

  static String headline(Summary summary) {
    Summary.States states = summary.states();
    String checked = Text.count(states.checked(), "state");
    boolean recheck = summary.subject().recheckOf() != null;
    if (summary.passed() && summary.complete()) {
      return "All %s were answered correctly.".formatted(checked);
    }
    if (summary.passed()) {
      String some =
          recheck && states.checked() == summary.statesPlanned()
              ? "The edge states and the states that failed before, %s in all, were answered correctly."
              : "A sample of %s was answered correctly.";
      return (some + " The other %s were not tried.")
          .formatted(checked, Text.count(states.total() - states.checked()));
    }
    String found = Text.count(summary.mismatches(), "mismatch");
    if (states.checked() < summary.statesPlanned()
        && summary.stopReason() != StopReason.TIME_BUDGET) {
      return "%s in %s. The audit stopped early, so it is incomplete.".formatted(found, checked);
    }
    return "%s in %s %s."
        .formatted(
            found, summary.complete() ? "all" : recheck ? "a recheck of" : "a sample of", checked);
  }

  static String verdict(Grades.Line line) {
    return line.verdict().toString().toUpperCase(Locale.ROOT).replace('_', ' ');
  }

  static String headline(Grades grades) {
    Map<Grades.Verdict, Long> counts =
        grades.lines().stream()
            .collect(
                Collectors.groupingBy(Grades.Line::verdict, TreeMap::new, Collectors.counting()));
    long sampled =
        grades.lines().stream()
            .filter(line -> line.verdict() == Grades.Verdict.PASSED && !line.complete())
            .count();
    List<String> parts = new ArrayList<>();
    counts.forEach(
        (verdict, count) ->
            parts.add(
                Text.count(count)
                    + switch (verdict) {
                      case PASSED ->
                          " passed"
                              + (sampled == 0
                                  ? ""
                                  : " (%s on a sample)"
                                      .formatted(
                                          sampled == count
                                              ? "only"
                                              : Text.count(sampled) + " only"));
                      case FAILED -> " failed";
                      case NOT_COMPILED -> " did not compile";
                      case NOT_GRADED -> " could not be graded";
                    }));
    return "Of %s, %s."
        .formatted(Text.count(grades.lines().size(), "solver"), Text.list(parts, "and"));
  }

  /** The solvers that failed their audit, but none of the tests. */
  static List<String> uncaught(Grades grades) {
    Set<String> caught =
        grades.tests().stream().flatMap(test -> test.catches().lines()).collect(Collectors.toSet());
    return grades.lines().stream()
        .filter(line -> line.verdict() == Grades.Verdict.FAILED)
        .map(line -> Text.printable(line.solver()))
        .filter(solver -> !caught.contains(solver))
        .toList();
  }

  static String skipped(Grades.Skipped file) {
    return Text.printable(file.path()) + ": " + file.reason();
  }

  static List<Fact> facts(Summary summary) {
    Summary.States states = summary.states();
    Summary.Subject subject = summary.subject();
    List<Fact> facts = new ArrayList<>();
    BiConsumer<String, @Nullable String> add =
        (label, value) -> {
          if (value != null) {
            facts.add(new Fact(label, Text.brief(value, MAX_NAME_LENGTH)));
          }
        };
    boolean posed = subject.problem() != null;
    add.accept("Problem", subject.problem());
    add.accept("Puzzle", summary.puzzle());
    facts.add(
        new Fact(
            "Solver",
            Text.brief(summary.solver(), MAX_NAME_LENGTH)
                + (summary.anyShortest() && !posed ? " (any shortest answer accepted)" : "")));
    add.accept("Built with", subject.build());
    add.accept(
        "Sandbox",
        subject.build() == null
            ? null
            : subject.sandboxed() ? "yes" : "no: it ran with your rights");
    add.accept("Referee", subject.referee());
    add.accept("Recheck of", subject.recheckOf());
    add.accept(
        "States judged",
        "%s of %s (%s)"
            .formatted(Text.count(states.checked()), Text.count(states.total()), solvable(states)));
    add.accept("Stopped early", summary.stopReason() == null ? null : reason(summary.stopReason()));
    add.accept(
        "Mismatches",
        summary.passed()
            ? "0"
            : "%s (%s)".formatted(Text.count(summary.mismatches()), summary.kinds()));
    add.accept("Answer length", lengths(summary.lengths()));
    PeakUsage usage = summary.usage();
    if (usage != null) {
      add.accept(
          "Slowest state",
          "%s (state %d)".formatted(Text.duration(usage.slowestMs()), usage.slowestState()));
      add.accept(
          "Peak memory",
          usage.peakMemoryMib() == null ? null : Text.count(usage.peakMemoryMib()) + " MiB");
    }
    add.accept("Digest", summary.digest());
    add.accept(
        "Made",
        "%s, in %s"
            .formatted(
                TIME.format(summary.origin().startedAt()),
                Text.duration(summary.origin().elapsedMs())));
    return facts;
  }

  private static String reason(StopReason reason) {
    return switch (reason) {
      case ONE_MOVE_STATES ->
          "every state one move from solved fails. --keep-going judges the rest";
      case STOP_AFTER -> "it had as many mismatches as --stop-after asks for";
      case COSTLY_FAILURES ->
          "too many states ran out of time or memory. --keep-going judges the rest";
      case TIME_BUDGET -> "the time budget ran out";
      case CANNOT_CONTINUE -> "the program could not start again, or a time-out stayed unexplained";
    };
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
            lengths.minLength(),
            lengths.maxLength(),
            Text.decimal(lengths.meanLength(), 2),
            Text.decimal(lengths.medianLength(), 1),
            Text.decimal(lengths.stddevLength(), 2));
  }

  /** An answer in lines that are never blank. Null is silence. */
  static List<String> answer(@Nullable String answer, int length) {
    if (answer == null || answer.isEmpty()) {
      return List.of(answer == null ? "(nothing)" : "(no moves)");
    }
    return Text.lines(Text.head(answer, length) + (answer.length() > length ? "..." : ""));
  }
}
