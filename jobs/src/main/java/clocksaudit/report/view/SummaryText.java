package clocksaudit.report.view;

import static java.util.Objects.requireNonNullElse;

import clocksaudit.puzzle.MismatchKind;
import clocksaudit.report.Summary;
import clocksaudit.tally.Mismatch;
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
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** What the printout and the page both say of a summary, as printable text. */
public final class SummaryText {

  public static final String SAMPLE_PASSED = "PASSED (SAMPLE)";
  public static final String NEEDS_A_CHECKER =
      "This problem accepts several answers for one input, so a judge needs a checker for these tests, and cannot just compare text.";

  private static final int MAX_NAME_LENGTH = 200;
  private static final DateTimeFormatter TIME =
      DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss 'UTC'", Locale.ROOT)
          .withZone(ZoneOffset.UTC);

  record Fact(String label, String value) {}

  private SummaryText() {}

  static String verdict(Summary summary) {
    return !summary.passed() ? "FAILED" : summary.complete() ? "PASSED" : SAMPLE_PASSED;
  }

  public static String headline(Summary summary) {
    Summary.States states = summary.states();
    boolean recheck = summary.setup().recheckOf() != null;
    if (summary.passed() && summary.complete()) {
      return "All %s were answered correctly.".formatted(Text.count(states.checked(), "state"));
    } else if (summary.passed()) {
      String some =
          recheck && states.checked() == summary.statesPlanned()
              ? "The edge states and those that failed before, %s in all, were answered correctly."
              : "All %s tried were answered correctly.";
      return (some + " The problem has %s.")
          .formatted(Text.count(states.checked(), "board"), Text.count(states.total()));
    }
    String wrong = Text.count(summary.mismatches());
    if (summary.complete()) {
      return "%s of %s failed.".formatted(wrong, Text.count(states.total(), "board"));
    }
    String found =
        "%s of the %s tried failed.".formatted(wrong, Text.count(states.checked(), "board"));
    return states.checked() < summary.statesPlanned()
            && summary.stopReason() != StopReason.TIME_BUDGET
            && summary.stopReason() != StopReason.FIRST_FAILURE
        ? found + " The audit stopped early, so it is incomplete."
        : found
            + " That is %s of the %s."
                .formatted(recheck ? "a recheck of some" : "a sample", Text.count(states.total()));
  }

  static String meaning(MismatchKind kind) {
    return switch (kind) {
      case TIMED_OUT -> "It ran past the time limit.";
      case OUT_OF_MEMORY -> "It used more memory than the limit.";
      case TOO_MUCH_OUTPUT -> "It wrote more than 1 MiB for one board.";
      case CRASHED -> "It was killed by a signal, or its exit status was not 0.";
      case MALFORMED -> "What it wrote cannot be read as an answer.";
      case MISSED_SOLUTION -> "It said that a solvable board has no solution.";
      case WRONG_ANSWER -> "Its moves are not an answer for this board.";
      case NOT_SHORTEST -> "Its moves solve the board, but fewer would do.";
      case WRONG_COUNT -> "Its count is not the fewest moves that solve the board.";
      case NOT_LOWEST ->
          "Its answer is a shortest one, but the problem asks for another of them, or another order.";
    };
  }

  public static List<String> hints(Summary summary) {
    return Text.lines(requireNonNullElse(summary.hints(), ""));
  }

  static List<Fact> facts(Summary summary) {
    Summary.States states = summary.states();
    Summary.Setup setup = summary.setup();
    List<Fact> facts = new ArrayList<>();
    BiConsumer<String, @Nullable String> add =
        (label, value) -> {
          if (value != null) {
            facts.add(new Fact(label, Text.brief(value, MAX_NAME_LENGTH)));
          }
        };
    boolean hasProblemFile = setup.problem() != null;
    add.accept("Problem", setup.problem());
    add.accept("Puzzle", summary.puzzle());
    facts.add(
        new Fact(
            "Solver",
            Text.brief(summary.solver(), MAX_NAME_LENGTH)
                + (summary.anyShortest() && !hasProblemFile
                    ? " (any shortest answer accepted)"
                    : "")));
    // Python is not built, so its command would say nothing.
    add.accept(
        "Built with",
        setup.build() == null || setup.build().startsWith("python") ? null : setup.build());
    add.accept(
        "Sandbox",
        setup.build() == null ? null : setup.sandboxed() ? "yes" : "no: it ran with your rights");
    add.accept("Referee", setup.referee());
    add.accept("Recheck of", setup.recheckOf());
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
    add.accept(
        "Answer length",
        lengths(summary.lengths())
            + (summary.passed() || summary.lengths() == null
                ? ""
                : " (answers that solve their board)"));
    PeakUsage usage = summary.usage();
    if (usage != null) {
      add.accept(
          "Slowest state",
          "%s (state %s)".formatted(Text.duration(usage.slowestMs()), usage.slowestState()));
      add.accept(
          "Peak memory",
          usage.peakMemoryMib() == null ? null : Text.count(usage.peakMemoryMib()) + " MiB");
    }
    add.accept("Digest", summary.digest());
    requireNonNullElse(summary.labels(), Map.<String, String>of())
        .forEach((key, value) -> add.accept("Label", key + "=" + value));
    add.accept(
        "Made",
        "%s, in %s"
            .formatted(
                TIME.format(summary.origin().startedAt()),
                Text.duration(summary.origin().elapsedMs())));
    return facts;
  }

  static String reason(StopReason reason) {
    return switch (reason) {
      case ONE_MOVE_STATES ->
          "every state one move from solved fails. --keep-going judges the rest";
      case STOP_AFTER -> "it had as many mismatches as --stop-after asks for";
      case COSTLY_FAILURES ->
          "too many states ran out of time or memory. --keep-going judges the rest";
      case FIRST_FAILURE ->
          "check stops two seconds after the first failure. run judges every state";
      case SOLVER_HANGS -> "the solver hangs, and Java cannot stop a thread";
      case OUT_OF_MEMORY -> "the solver ran out of memory in a heap that several cores share";
      case TIME_BUDGET -> "the time budget ran out";
      case CANNOT_CONTINUE ->
          "the solver could not start again or ended its executor, or a time-out stayed unexplained";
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
    return "%s to %s, mean %s, median %s, deviation %s"
        .formatted(
            lengths.minLength(),
            lengths.maxLength(),
            Text.decimal(lengths.meanLength(), 2),
            Text.decimal(lengths.medianLength(), 1),
            Text.decimal(lengths.stddevLength(), 2));
  }

  static List<String> itsAnswer(Mismatch mismatch, int length) {
    String actual = mismatch.actual();
    if (actual == null) {
      return List.of("(it gave no answer)");
    }
    boolean readable =
        !mismatch.kind().isAboutTheRun() && mismatch.kind() != MismatchKind.MALFORMED;
    if (actual.isEmpty() && !readable) {
      return List.of("(only white space)");
    }
    return answer(Text.head(actual, length) + (actual.length() > length ? "..." : ""));
  }

  /** An answer as it is printed, in lines that are never blank. */
  static List<String> answer(String answer) {
    return answer.isEmpty() ? List.of("(an empty line, which means no moves)") : Text.lines(answer);
  }

  /** How many of the states were judged. */
  public static String judged(Summary summary) {
    Summary.States states = summary.states();
    return (summary.complete() ? "all " : Text.count(states.checked()) + " of ")
        + Text.count(states.total());
  }
}
