package clocksaudit.job;

import clocksaudit.judge.StopLimits;
import clocksaudit.problem.Channels;
import clocksaudit.problem.Problem;
import clocksaudit.problem.Rules;
import clocksaudit.problem.format.Notation;
import clocksaudit.problem.format.PlainFormat;
import clocksaudit.referee.method.DistanceMethod;
import clocksaudit.text.Text;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Spells settings as the options that ask for them. A default needs no option. */
final class CommandWriter {
  private final List<String> words = new ArrayList<>();

  CommandWriter add(List<String> more) {
    words.addAll(more);
    return this;
  }

  CommandWriter flag(String name, boolean isSet) {
    return isSet ? add(List.of(name)) : this;
  }

  CommandWriter option(String name, @Nullable Object value) {
    return value == null ? this : add(List.of(name, value.toString()));
  }

  CommandWriter option(String name, @Nullable Object value, @Nullable Object byDefault) {
    return Objects.equals(value, byDefault) ? this : option(name, value);
  }

  /** The source is what names the puzzle or the problem, or null for the default puzzle. */
  CommandWriter problem(Problem problem, @Nullable String source) {
    option(problem.isPlain() ? "--puzzle" : "--problem", source);
    if (problem.format() instanceof PlainFormat plain) {
      option("--notation", plain.notation(), Notation.FACES);
      flag("--stream", plain.stream());
      flag("--any-shortest", problem.rules().ties() == Rules.Ties.ANY);
    }
    Channels usual = problem.definition().channels();
    return option("--reads", problem.channels().reads(), usual.reads())
        .option("--writes", problem.channels().writes(), usual.writes());
  }

  CommandWriter program(ProgramSettings program) {
    return option(
            "--time-limit",
            seconds(program.timeLimit()),
            seconds(ProgramSettings.DEFAULT.timeLimit()))
        .option("--memory-limit", program.memoryMib())
        .flag("--sanitize", program.sanitize())
        .flag("--cold", program.cold())
        .flag("--no-sandbox", program.noSandbox())
        .option("--harness", program.harness());
  }

  /** The options that say when an audit ends. */
  CommandWriter limits(AuditScope scope, @Nullable Duration budget) {
    return option("--sample", scope.sample(), StopLimits.UNLIMITED)
        .option("--time-budget", budget == null ? null : seconds(budget) + "s")
        .option("--stop-after", scope.stopAfter(), StopLimits.UNLIMITED)
        .flag("--keep-going", scope.keepGoing());
  }

  /** All options of an audit that are not about its problem or its solver. */
  CommandWriter scope(AuditOptions options, @Nullable Duration budget) {
    AuditScope scope = options.scope();
    return limits(scope, budget)
        .option("--recheck", scope.recheck() == null ? null : scope.recheck().report())
        .flag("--solutions", scope.solutions())
        .option(
            "--referee", options.distanceMethod(), DistanceMethod.Standard.of(options.problem()));
  }

  private static String seconds(Duration time) {
    return Text.decimal((double) time.toMillis() / 1000, 3);
  }

  /** As a shell would have to be given the words. */
  String text() {
    return Text.command(words);
  }
}
