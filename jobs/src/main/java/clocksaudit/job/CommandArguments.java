package clocksaudit.job;

import static java.util.stream.Collectors.joining;

import clocksaudit.analysis.Advice;
import clocksaudit.judge.SolverSpec;
import clocksaudit.problem.Channels;
import clocksaudit.problem.Problem;
import clocksaudit.problem.Rules;
import clocksaudit.problem.format.Notation;
import clocksaudit.problem.format.PlainFormat;
import clocksaudit.text.Text;
import java.io.Serializable;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A command line, so that a report can name its options and offer a changed one to paste.
 *
 * @param solver the words that name what is audited, which come last
 */
public record CommandArguments(String command, List<Option> options, List<String> solver)
    implements Serializable {
  /** Where and how an audit runs. All other options bear on its verdict. */
  private static final String[] INCIDENTAL = {
    "--output", "--overwrite", "--resume", "--master", "--conf", "--slices", "--json"
  };

  /** An option, with its value if it takes one. */
  public record Option(String name, @Nullable String value) implements Serializable {
    List<String> args() {
      return value == null ? List.of(name) : List.of(name, value);
    }
  }

  CommandArguments without(String... names) {
    return new CommandArguments(
        command,
        options.stream().filter(option -> !List.of(names).contains(option.name())).toList(),
        solver);
  }

  public CommandArguments with(String name, @Nullable String value) {
    List<Option> changed = new ArrayList<>(without(name).options);
    changed.add(new Option(name, value));
    return new CommandArguments(command, changed, solver);
  }

  /** The same options for one solver, as {@code run} takes them. */
  public CommandArguments forRunOf(SolverSpec spec) {
    return new CommandArguments("run", options, spec.args());
  }

  List<Option> bearingOnVerdict() {
    return without(INCIDENTAL).options;
  }

  /** The same command for a bundled problem, or for the default puzzle. */
  public CommandArguments about(Problem problem) {
    return problem.isPlain() ? this : with("--problem", problem.name());
  }

  /** The command line of a new audit, with nothing said of its report or its size. */
  public CommandArguments withoutOutputAndScope() {
    return without(
        "--output",
        "--overwrite",
        "--resume",
        "--slices",
        "--json",
        "--solutions",
        "--sample",
        "--time-budget",
        "--stop-after",
        "--recheck");
  }

  /** The command line that judges the failures of this report again. */
  CommandArguments rechecking(String report) {
    return withoutOutputAndScope().with("--recheck", report);
  }

  /** The command line of a new audit under the settings that are advised. */
  CommandArguments under(Advice working, Problem before, Duration timeLimit) {
    Problem problem = working.problem();

    CommandArguments changed =
        without(
            "--output",
            "--overwrite",
            "--resume",
            "--recheck",
            "--notation",
            "--stream",
            "--any-shortest",
            "--reads",
            "--writes");
    if (!problem.isPlain() && !problem.definition().equals(before.definition())) {
      changed = changed.without("--puzzle").with("--problem", problem.name());
    } else if (problem.isPlain() && !before.isPlain()) {
      changed = changed.without("--problem").with("--puzzle", problem.puzzle().name());
    }
    if (problem.format() instanceof PlainFormat plain) {
      changed = plain.notation() == Notation.STEPS ? changed.with("--notation", "steps") : changed;
      changed = plain.stream() ? changed.with("--stream", null) : changed;
      changed =
          problem.rules().ties() == Rules.Ties.ANY ? changed.with("--any-shortest", null) : changed;
    }
    Channels usual = problem.definition().channels();
    if (!Objects.equals(problem.channels().reads(), usual.reads())) {
      changed = changed.with("--reads", problem.channels().reads());
    }
    if (!Objects.equals(problem.channels().writes(), usual.writes())) {
      changed = changed.with("--writes", problem.channels().writes());
    }
    return working.timeLimit().equals(timeLimit)
        ? changed
        : changed.with("--time-limit", Long.toString(working.timeLimit().toSeconds()));
  }

  static String text(List<Option> options) {
    return Text.command(options.stream().flatMap(option -> option.args().stream()).toList());
  }

  /** As a shell would have to be given it. */
  public String text() {
    return Stream.of("clocks-audit " + command, text(options), Text.command(solver))
        .filter(part -> !part.isEmpty())
        .collect(joining(" "));
  }
}
