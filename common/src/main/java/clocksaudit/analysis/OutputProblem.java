package clocksaudit.analysis;

import clocksaudit.problem.format.Format;
import clocksaudit.program.RunResult;
import clocksaudit.puzzle.Answer;
import clocksaudit.referee.Referee;
import clocksaudit.text.Text;
import java.io.Serializable;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * How a program goes wrong on the simplest states.
 *
 * @param evidence the words or names that show it
 */
public record OutputProblem(Sort sort, String evidence) implements Serializable {
  private static final int MAX_SEARCHED_LENGTH = 2000;

  /** The symptoms, each with what its evidence is. */
  public enum Sort {
    /** The exit status of runs whose answers are right. */
    RIGHT_BUT_FAILS,
    UTF_16,
    NUL_BYTES,
    /** Where the white space of a right answer differs from what an exact judge requires. */
    WHITE_SPACE,
    /** What comes before a right answer. */
    TEXT_BEFORE,
    /** What comes after a right answer. */
    TEXT_AFTER,
    /** The one answer. */
    SAME_ANSWER,
    /** What it had printed by then. */
    TOO_SLOW,
    /** How it ended. */
    FAILS,
    /** The files that it made instead. */
    NO_ANSWER,
    /** What it printed for the first state. */
    UNREADABLE,
    WRONG
  }

  /** What these runs, one for each state, have in common. */
  static OutputProblem of(
      Referee referee, long[] states, List<RunResult> runs, List<String> filesMade) {
    RunResult first = runs.get(0);
    Predicate<UnaryOperator<String>> rightAs =
        change ->
            IntStream.range(0, states.length)
                .allMatch(i -> isRight(referee, states[i], change.apply(runs.get(i).output())));

    if (first.ending() != RunResult.Ending.WELL
        && first.ending() != RunResult.Ending.NO_ANSWER_FILE) {
      return first.ending() == RunResult.Ending.CRASHED && rightAs.test(output -> output)
          ? new OutputProblem(Sort.RIGHT_BUT_FAILS, Integer.toString(first.status()))
          : new OutputProblem(Sort.FAILS, first.why());
    }
    Optional<String> spacing = whiteSpaceFault(referee, first.output());
    if (spacing.isPresent() && rightAs.test(output -> output)) {
      return new OutputProblem(Sort.WHITE_SPACE, spacing.get());
    }
    if (runs.stream().allMatch(run -> Text.trim(run.output()).isEmpty())) {
      return new OutputProblem(Sort.NO_ANSWER, String.join(", ", filesMade));
    }
    if (first.output().contains("\0")
        && rightAs.test(output -> output.replaceAll("[\0\uFFFD]", ""))) {
      boolean everyOther = first.output().matches("(?s)\uFFFD*((.\0){2,}|(\0.){2,})");
      return new OutputProblem(everyOther ? Sort.UTF_16 : Sort.NUL_BYTES, "");
    }
    String output = first.output();
    for (int cut = 1; cut < Math.min(output.length(), MAX_SEARCHED_LENGTH); cut++) {
      String before = output.substring(0, cut);
      String after = output.substring(output.length() - cut);
      if (rightAs.test(text -> text.startsWith(before) ? text.substring(before.length()) : "")) {
        return new OutputProblem(Sort.TEXT_BEFORE, Text.trim(before));
      }
      if (rightAs.test(
          text -> text.endsWith(after) ? text.substring(0, text.length() - after.length()) : "")) {
        return new OutputProblem(Sort.TEXT_AFTER, Text.trim(after));
      }
    }
    if (runs.size() > 1 && runs.stream().map(RunResult::output).distinct().count() == 1) {
      return new OutputProblem(Sort.SAME_ANSWER, Text.trim(output));
    }
    return new OutputProblem(
        read(referee, output) == null ? Sort.UNREADABLE : Sort.WRONG, Text.trim(output));
  }

  static Optional<String> whiteSpaceFault(Referee referee, String output) {
    Answer answer = read(referee, output);
    return answer == null
        ? Optional.empty()
        : referee.problem().format().whiteSpaceFault(output, List.of(answer));
  }

  /** Whether the output holds the right answer, whatever its white space. */
  static boolean isRight(Referee referee, long state, String output) {
    Answer answer = read(referee, output);
    return answer != null && referee.judge(state, referee.distance(state), answer) == null;
  }

  private static @Nullable Answer read(Referee referee, String output) {
    Answer answer = new Answer();
    int end = referee.problem().format().read(output, 0, 1, 1, answer);
    boolean whole = end != Format.UNREADABLE && Text.trim(output.substring(end)).isEmpty();
    return whole && answer.fault() == null ? answer : null;
  }
}
