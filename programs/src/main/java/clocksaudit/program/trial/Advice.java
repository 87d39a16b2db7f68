package clocksaudit.program.trial;

import static java.util.Objects.requireNonNullElse;

import clocksaudit.problem.Channels;
import clocksaudit.problem.Problem;
import clocksaudit.problem.format.PlainFormat;
import clocksaudit.text.Text;
import java.io.Serializable;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/**
 * Other settings for a program that fails its first states.
 *
 * @param states how many states it got right in a trial with them
 */
public record Advice(Problem problem, Duration timeLimit, Basis basis, int states)
    implements Serializable {
  /** Why the settings are suggested. */
  public enum Basis {
    PASSED_A_TRIAL,
    /** It was right on enough states to be a solution to the problem, though it may have a bug. */
    FITS,
    NAMES_THE_INPUT_FILE
  }

  /** Why these settings are suggested in place of the given ones. Their command follows. */
  public String sentence(Problem given, Duration givenLimit) {

    return switch (basis) {
      case PASSED_A_TRIAL ->
          "It passed a trial of %s in which it %s."
              .formatted(Text.count(states, "state"), Text.list(changes(given, givenLimit), "and"));
      case FITS ->
          "It looks like a solution to %s, for which it got %s right."
              .formatted(problem.name(), Text.count(states, "trial board"));
      case NAMES_THE_INPUT_FILE ->
          "It names %s, which is the input file of %s."
              .formatted(problem.channels().reads(), problem.name());
    };
  }

  private List<String> changes(Problem given, Duration givenLimit) {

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
      if (problem.rules().ties() != given.rules().ties()) {
        changes.add("may give any shortest answer, in any order (--any-shortest)");
      }
    } else if (!problem.definition().equals(given.definition())) {
      changes.add(
          problem.isPlain()
              ? "is given the puzzle as it stands (drop --problem)"
              : "is judged as a solution to %s (--problem %1$s)".formatted(problem.name()));
    }
    Channels channels = problem.channels();
    if (!Objects.equals(channels.reads(), given.channels().reads())) {
      changes.add("reads " + requireNonNullElse(channels.reads(), "stdin"));
    }
    if (!Objects.equals(channels.writes(), given.channels().writes())) {
      changes.add("writes " + requireNonNullElse(channels.writes(), "stdout"));
    }
    if (!timeLimit.equals(givenLimit)) {
      changes.add("has %s for each state".formatted(Text.duration(timeLimit.toMillis())));
    }
    return changes;
  }
}
