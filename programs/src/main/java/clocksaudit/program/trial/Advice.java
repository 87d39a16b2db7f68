package clocksaudit.program.trial;

import static java.util.Objects.requireNonNullElse;

import clocksaudit.problem.Channels;
import clocksaudit.problem.Problem;
import clocksaudit.problem.format.PlainFormat;
import clocksaudit.text.Text;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Other settings for a program that has failed. */
public record Advice(Problem problem, Basis basis) implements Serializable {
  /** Why the settings are suggested. */
  public enum Basis {
    /** It was right on enough boards to be a solution to the problem, though it may have a bug. */
    FITS,
    NAMES_THE_INPUT_FILE,
    BREAKS_ONLY_THE_TIE_RULE
  }

  /** Why these settings are suggested in place of the given ones. Their command follows. */
  public String sentence(Problem given) {

    return switch (basis) {
      case FITS ->
          problem.isPlain() || problem.definition().equals(given.definition())
              ? "Its answers look right if it %s.".formatted(Text.list(changes(given), "and"))
              : "It looks like a solution to %s.".formatted(problem.name());
      case NAMES_THE_INPUT_FILE ->
          "It names %s, which is the input file of %s."
              .formatted(problem.channels().reads(), problem.name());
      case BREAKS_ONLY_THE_TIE_RULE ->
          "Those answers are right if it may give any shortest answer, in any order (--any-shortest).";
    };
  }

  private List<String> changes(Problem given) {
    List<String> changes = new ArrayList<>();
    if (problem.format() instanceof PlainFormat after
        && given.format() instanceof PlainFormat before) {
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
    } else if (problem.isPlain()) {
      changes.add("is given the puzzle in the plain format (drop --problem)");
    }
    Channels channels = problem.channels();
    if (!Objects.equals(channels.reads(), given.channels().reads())) {
      changes.add("reads " + requireNonNullElse(channels.reads(), "stdin"));
    }
    if (!Objects.equals(channels.writes(), given.channels().writes())) {
      changes.add("writes " + requireNonNullElse(channels.writes(), "stdout"));
    }
    return changes;
  }
}
