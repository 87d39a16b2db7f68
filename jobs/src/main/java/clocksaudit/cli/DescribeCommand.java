package clocksaudit.cli;

import static java.util.Objects.requireNonNullElse;

import clocksaudit.order.SpecialStates;
import clocksaudit.order.StateSpace;
import clocksaudit.problem.Problem;
import clocksaudit.problem.Rules;
import clocksaudit.problem.format.Format;
import clocksaudit.puzzle.Puzzle;
import clocksaudit.referee.Distances;
import clocksaudit.referee.Referee;
import clocksaudit.referee.method.DistanceMethod;
import clocksaudit.spark.Application;
import clocksaudit.text.Text;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.IntFunction;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/** Prints a puzzle as the tool understands it. */
@CommandLine.Command(
    name = "describe",
    description =
        "Print a puzzle's board, moves, packed keys and state count, and a problem's sample.")
final class DescribeCommand implements Callable<Integer> {
  @Mixin private ProblemOptions problemOptions;
  @Spec private @Nullable CommandSpec spec;

  private final Terminal terminal;

  DescribeCommand(Terminal terminal, Application application) {
    this.terminal = terminal;
    problemOptions = new ProblemOptions(application, terminal);
  }

  @Override
  public Integer call() throws IOException, InterruptedException {
    Problem problem = problemOptions.load(GivenOptions.of(spec), DriverFiles.NONE_SHIPPED);
    Puzzle puzzle = problem.puzzle();
    PrintWriter out = terminal.out();
    out.println("Puzzle  " + Text.printable(puzzle.name()));
    puzzle.description().forEach(out::println);
    if (!problem.isPlain()) {
      describe(problem, out);
    }
    terminal.checkOut();
    return Status.OK;
  }

  private static void describe(Problem problem, PrintWriter out) {
    Rules rules = problem.rules();
    Format format = problem.format();
    StateSpace space = new StateSpace(problem);
    out.println();
    out.println("Problem  " + Text.printable(problem.name()));
    out.println("Symbols  " + Text.printable(String.join(" ", format.symbols())));
    out.println(
        "Goal     "
            + switch (rules.goal()) {
              case ANY_FACE -> "all dials alike";
              case INPUT -> "the board of the input, starting from the solved board";
              case FIRST_FACE ->
                  problem.puzzle().appearance().areDials()
                      ? "all dials at " + Text.printable(format.symbols().get(0))
                      : "the solved board";
            });
    out.println(
        "Asked    %s, up to %s in a run"
            .formatted(Text.count(space.total(), "state"), Text.count(format.cases())));
    out.println("Ties     " + (format.listsMoves() ? rules.ties() : "none: the answer is a count"));
    if (rules.longest() != Rules.NO_MOVE_LIMIT) {
      out.println("Longest  " + Text.count(rules.longest(), "move"));
    }
    if (!DistanceMethod.Standard.ALGEBRA.serves(problem)
        && !DistanceMethod.Standard.BFS.serves(problem)) {
      return;
    }
    Distances distances = DistanceMethod.Standard.quickly(problem);
    Referee referee = new Referee(problem, distances);
    long[] samples = samples(referee, new SpecialStates(space, distances));
    for (int from = 0; from < samples.length; from += format.cases()) {
      long[] states =
          Arrays.copyOfRange(samples, from, Math.min(samples.length, from + format.cases()));
      section(
          out,
          "Sample input, " + requireNonNullElse(problem.channels().reads(), "stdin"),
          format.input(states));
      section(
          out,
          "Sample output, " + requireNonNullElse(problem.channels().writes(), "stdout"),
          referee.rightOutput(states));
    }
  }

  /** Two states: one a few moves away, then if possible one without an answer. */
  private static long[] samples(Referee referee, SpecialStates special) {
    List<Long> known =
        LongStream.concat(LongStream.of(special.varied()), LongStream.of(special.edges()))
            .boxed()
            .toList();
    IntFunction<Stream<Long>> at =
        distance -> known.stream().filter(state -> referee.distance(state) == distance).limit(1);
    List<Long> near = Stream.of(3, 2, 1).flatMap(at::apply).toList();
    return Stream.of(
            near.stream().limit(1), at.apply(Distances.UNSOLVABLE), near.stream(), known.stream())
        .flatMap(states -> states)
        .distinct()
        .limit(2)
        .mapToLong(Long::longValue)
        .toArray();
  }

  private static void section(PrintWriter out, String title, String text) {
    out.println();
    out.println(Text.printable(title) + ":");
    Text.lines(text).forEach(out::println);
  }
}
