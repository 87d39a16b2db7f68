package clocksaudit.analysis;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import clocksaudit.problem.Channels;
import clocksaudit.problem.Problem;
import clocksaudit.problem.format.PlainFormat;
import clocksaudit.puzzle.MismatchKind;
import clocksaudit.referee.Distances;
import clocksaudit.tally.Mismatch;
import clocksaudit.tally.Tally;
import clocksaudit.text.Text;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.UnaryOperator;

/** Puts an analysis into the sentences of a summary's diagnosis. */
public final class Sentences {

  private final Problem problem;

  public Sentences(Problem problem) {
    this.problem = problem;
  }

  /** What the failing states share. */
  public String of(Diagnosis diagnosis) {
    List<Diagnosis.Group> patterns = diagnosis.patterns();
    if (diagnosis.failures() < Diagnosis.FEWEST_FAILURES) {
      return "There are too few failures to claim a pattern.";
    }
    if (diagnosis.failures() >= diagnosis.judged()) {
      return "Every state that was judged fails.";
    }
    if (patterns.isEmpty()) {
      return "No dial, move or length stands out among the failures.";
    }
    return (patterns.size() > 1 ? "There are two separate patterns. " : "")
        + patterns.stream().map(pattern -> pattern(diagnosis, pattern)).collect(joining(" "));
  }

  private String pattern(Diagnosis diagnosis, Diagnosis.Group pattern) {
    String conditions = conditions(pattern.conditions(), diagnosis.judgedLengths());
    if (!pattern.counted()) {
      return "About %s of the failures have %s, against %s of all judged states."
          .formatted(
              Text.percent(pattern.failing(), diagnosis.failures()),
              conditions,
              Text.percent(pattern.judged(), diagnosis.judged()));
    }
    String which =
        pattern.failing() == diagnosis.failures()
            ? "Every failure has"
            : "%s of the %s failures have"
                .formatted(Text.count(pattern.failing()), Text.count(diagnosis.failures()));
    String rate =
        pattern.failing() == pattern.judged()
            ? "All %s judged states like that fail.".formatted(Text.count(pattern.judged()))
            : "Of the %s judged states like that, %s fail (%s)."
                .formatted(
                    Text.count(pattern.judged()),
                    Text.count(pattern.failing()),
                    Text.percent(pattern.failing(), pattern.judged()));
    return "%s %s. %s".formatted(which, conditions, rate);
  }

  /** Words that follow "the state has". */
  private String conditions(List<Condition> conditions, List<Integer> judgedLengths) {
    List<String> phrases = new ArrayList<>();
    String firstMove = "a right answer that uses ";
    for (Condition condition : conditions) {
      switch (condition.trait().sort()) {
        case DIAL -> phrases.add(dial(condition));
        case MOVE -> {
          phrases.add(firstMove + move(condition));
          firstMove = "";
        }
        case LENGTH -> phrases.add(length(condition.values(), judgedLengths));
      }
    }
    return Text.list(phrases, "and");
  }

  private String dial(Condition condition) {
    return "dial %s at %s"
        .formatted(
            problem.puzzle().dialName(condition.trait().index()),
            Text.list(
                condition.values().stream().map(problem.format().symbols()::get).toList(), "or"));
  }

  private static String move(Condition condition) {
    List<Integer> values = condition.values();
    String times =
        values.equals(List.of(1)) ? "once" : "exactly " + Text.list(values, "or") + " times";
    return "move %d %s"
        .formatted(condition.trait().index() + 1, values.equals(List.of(0)) ? "not at all" : times);
  }

  /** A length that was never judged leaves no gap in a range. */
  private static String length(List<Integer> values, List<Integer> judged) {
    List<Integer> lengths = values.stream().filter(value -> value != Distances.UNSOLVABLE).toList();
    if (lengths.isEmpty()) {
      return "no solution";
    }
    int least = lengths.get(0);
    int most = lengths.get(lengths.size() - 1);
    String range;
    if (Collections.indexOfSubList(judged, lengths) < 0) {
      range = Text.list(lengths, "or") + " moves";
    } else if (least > 0 && least < most && most == judged.get(judged.size() - 1)) {
      range = least + " or more moves";
    } else {
      range = (least == most ? "" : least + " to ") + Text.count(most, "move");
    }
    return (lengths.size() < values.size() ? "either no solution or " : "")
        + "a right answer of "
        + range;
  }

  /** What the simplest failures show of the fault itself, or nothing. */
  public String of(Tally tally, List<TestCase> cases) {
    if (tally.mismatchesByKind().keySet().equals(Set.of(MismatchKind.NOT_LOWEST))) {
      boolean reordered = cases.stream().map(TestCase::mismatch).allMatch(Sentences::isReordered);
      return reordered
          ? "It gives the right moves in another order, where they must be ascending."
          : "Each failing answer is a shortest one, but not the one that wins the tie.";
    }
    long afterOthers =
        cases.stream().filter(test -> Boolean.TRUE.equals(test.rightAlone())).count();
    if (afterOthers == 0) {
      return "";
    }
    return (afterOthers == cases.size() ? "The simplest failures are" : "Some failures are")
        + " right when run alone, and fail only after other states in the same process."
        + (tally.mismatchesByKind().containsKey(MismatchKind.MALFORMED)
            ? ""
            : " Look for something that is not reset between cases.");
  }

  /** What the program does on the simplest states. */
  public static String of(OutputProblem outputProblem) {
    String evidence = outputProblem.evidence();
    String quoted = Text.quote(evidence);
    return switch (outputProblem.sort()) {
      case RIGHT_BUT_FAILS ->
          "The answers are right, but it exits with %s. A judge wants status 0."
              .formatted(evidence);
      case UTF_16 -> "The answers are right, but written in UTF-16. A judge reads plain ASCII.";
      case NUL_BYTES ->
          "The answers are right, but come with NUL bytes, such as the one that ends a C string.";
      case WHITE_SPACE ->
          "Its answers for those states are right, but %s. This judge requires the white space to be exact."
              .formatted(evidence);
      case TEXT_BEFORE ->
          "The answers are right, but it prints %s before each. Prompts and debug text belong on stderr."
              .formatted(quoted);
      case TEXT_AFTER ->
          "The answers are right, but it prints %s after each. Debug text belongs on stderr."
              .formatted(quoted);
      case SAME_ANSWER -> "It gives the same answer to every state tried: %s.".formatted(quoted);
      case TOO_SLOW ->
          "It runs past the time limit even on a state one move from solved, %s."
              .formatted(evidence.isEmpty() ? "and prints nothing" : "after printing " + quoted);
      case FAILS -> "It fails even on a state one move from solved: %s.".formatted(evidence);
      case NO_ANSWER ->
          "It gives no answer where one is expected%s."
              .formatted(evidence.isEmpty() ? "" : ", but writes " + quoted);
      case UNREADABLE -> "What it prints is not an answer in this format: %s.".formatted(quoted);
      case WRONG -> "Its answers can be read, but are wrong even one move from solved.";
    };
  }

  /** What a remedy changes. Its command follows. */
  public String of(Advice.WorkingOptions working, Duration timeLimit) {
    Problem other = working.problem();
    List<String> changes = new ArrayList<>();
    if (other.format() instanceof PlainFormat after
        && problem.format() instanceof PlainFormat before) {
      if (after.notation() != before.notation()) {
        changes.add(
            "is given %s, not %s (--notation %1$s)".formatted(after.notation(), before.notation()));
      }
      if (after.stream() != before.stream()) {
        changes.add(
            after.stream()
                ? "is given each state on one line (--stream)"
                : "gets a process for each state (drop --stream)");
      }
      if (other.rules().ties() != problem.rules().ties()) {
        changes.add("may give any shortest answer, in any order (--any-shortest)");
      }
    } else if (!other.definition().equals(problem.definition())) {
      changes.add(
          other.isPlain()
              ? "is given the puzzle as it stands (drop --problem)"
              : "is judged as a solution to %s (--problem %1$s)".formatted(other.name()));
    }
    Channels channels = other.channels();
    if (!Objects.equals(channels.reads(), problem.channels().reads())) {
      changes.add("reads " + requireNonNullElse(channels.reads(), "stdin"));
    }
    if (!Objects.equals(channels.writes(), problem.channels().writes())) {
      changes.add("writes " + requireNonNullElse(channels.writes(), "stdout"));
    }
    if (!working.timeLimit().equals(timeLimit)) {
      changes.add("has %s for each state".formatted(Text.duration(working.timeLimit().toMillis())));
    }
    return "It passed a trial of %s in which it %s."
        .formatted(Text.count(working.states(), "state"), Text.list(changes, "and"));
  }

  private static boolean isReordered(Mismatch mismatch) {
    UnaryOperator<List<String>> sorted = words -> words.stream().sorted().toList();
    // Equal counts in a grid are not the same moves.
    return mismatch.actual() != null
        && mismatch.expected().lines().count() == 1
        && sorted
            .apply(List.of(mismatch.expected().split("\\s+")))
            .equals(sorted.apply(List.of(mismatch.actual().split("\\s+"))));
  }
}
