package clocksaudit.job.spec;

import clocksaudit.judge.StopLimits;
import clocksaudit.problem.Channels;
import clocksaudit.problem.Problem;
import clocksaudit.problem.Rules;
import clocksaudit.problem.format.Notation;
import clocksaudit.problem.format.PlainFormat;
import clocksaudit.puzzle.StoredPuzzle;
import clocksaudit.referee.method.DistanceMethod;
import clocksaudit.text.Text;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The one list of an audit's options. The commands that the tool offers are built from it, and the
 * {@code AuditIdentity} compares it. A new option goes into one of the methods that take settings.
 */
public final class OptionList {
  public static final String TIME_BUDGET = "--time-budget";

  private final List<String> words = new ArrayList<>();
  private final Set<String> names = new HashSet<>();
  private final Map<String, String> compared = new HashMap<>();

  /** The words are the options that name the puzzle or the problem. */
  public OptionList problem(Problem problem, List<String> naming) {
    PlainFormat plain = problem.format() instanceof PlainFormat format ? format : null;
    Channels usual = problem.definition().channels();
    return add(naming)
        .compare("the puzzle", new StoredPuzzle(problem.puzzle().text()).identity())
        // The tables of a class do not say where the lines of a program's input end.
        .compare("the width of the board", Integer.toString(problem.puzzle().columns()))
        .compare("the problem", problem.definition().text())
        .printAndCompare(
            "--notation", plain == null ? null : unless(Notation.FACES, plain.notation()))
        .printAndCompare("--stream", plain != null && plain.stream())
        .printAndCompare(
            "--any-shortest", plain != null && problem.rules().ties() == Rules.Ties.ANY)
        .printAndCompare("--reads", unless(usual.reads(), problem.channels().reads()))
        .printAndCompare("--writes", unless(usual.writes(), problem.channels().writes()));
  }

  /** The options that say which sample is judged, and when an audit ends. */
  public OptionList limits(AuditScope scope, @Nullable Duration budget) {
    return printAndCompare("--sample", unless(StopLimits.UNLIMITED, scope.sample()))
        .printAndCompare("--seed", unless(0L, scope.seed()))
        .printAndCompare(TIME_BUDGET, budget == null ? null : seconds(budget) + "s")
        .printAndCompare("--stop-after", unless(StopLimits.UNLIMITED, scope.stopAfter()))
        .printAndCompare("--keep-going", scope.keepGoing());
  }

  /** The options that say which states are judged, and by which referee. */
  public OptionList scope(AuditOptions options, @Nullable Duration budget) {
    AuditScope scope = options.scope();
    Recheck recheck = scope.recheck();
    DistanceMethod usual = DistanceMethod.Standard.of(options.problem());
    return limits(scope, budget)
        .print("--recheck", recheck == null ? null : recheck.report())
        .compare("--recheck", recheck == null ? "" : recheck.sha256())
        .printAndCompare("--solutions", scope.solutions())
        .printAndCompare("--referee", unless(usual, options.distanceMethod()));
  }

  /** The options that say how the work is cut, and where its results go. */
  public OptionList job(AuditScope scope, Destination destination) {
    return print("--slices", scope.slices())
        .printAndCompare(
            "--label",
            destination.labels().entrySet().stream()
                .map(label -> label.getKey() + "=" + label.getValue())
                .toList())
        .print("--json", destination.json())
        .print("--exit-zero", destination.exitZero())
        .print("--output", destination.folder())
        .print("--resume", destination.resume())
        .print("--overwrite", destination.overwrite());
  }

  /** Adds an option whose value makes an audit another audit. */
  public OptionList printAndCompare(String name, @Nullable Object value) {
    return print(name, value).compare(name, Text.command(arguments(name, value)));
  }

  /**
   * Adds an option whose value is not compared. Where it names a file, the content is compared
   * instead, since a retry may find the file at another path.
   */
  public OptionList print(String name, @Nullable Object value) {
    names.add(name);
    return add(arguments(name, value));
  }

  private OptionList compare(String part, String value) {
    compared.put(part, value);
    return this;
  }

  /** Null and false need no words, true needs just the name, and a list repeats the option. */
  private static List<String> arguments(String name, @Nullable Object value) {
    if (value instanceof List<?> values) {
      return values.stream().flatMap(each -> arguments(name, each).stream()).toList();
    } else if (value instanceof Boolean isSet) {
      return isSet ? List.of(name) : List.of();
    }
    return value == null ? List.of() : List.of(name, value.toString());
  }

  /** A default needs no option. */
  public static @Nullable Object unless(@Nullable Object byDefault, @Nullable Object value) {
    return Objects.equals(value, byDefault) ? null : value;
  }

  public static String seconds(Duration time) {
    return Text.decimal((double) time.toMillis() / 1000, 3);
  }

  /** Adds words that are printed and not compared. */
  public OptionList add(List<String> more) {
    words.addAll(more);
    return this;
  }

  /** As a shell would have to be given the words. */
  public String text() {
    return Text.command(words);
  }

  /** The names of all the options, even those that have their defaults. */
  public Set<String> names() {
    return names;
  }

  /** What must be the same in two audits, under the names by which a user knows it. */
  public Map<String, String> compared() {
    return compared;
  }
}
