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
import clocksaudit.referee.bfs.Bfs;
import clocksaudit.referee.method.DistanceMethod;
import clocksaudit.spark.Application;
import clocksaudit.text.BadInputException;
import clocksaudit.text.Text;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** Prints a puzzle as the tool understands it. */
@CommandLine.Command(
    name = "describe",
    description =
        "Print a puzzle's board, moves, packed keys and state count, and a problem's sample.")
final class DescribeCommand implements Callable<Integer> {
  private static final int FARTHEST_SHOWN = 10;
  private static final String DISTANCE_ROW = "%10s  %13s";

  @Mixin private ProblemOptions problemOptions;

  @Option(
      names = "--distances",
      description =
          "Also print how many states are at each distance, and some of the farthest boards.")
  private boolean showsDistances;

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
    problemOptions.explore(problem);
    List<String> distances = showsDistances ? distanceLines(problem) : List.of();
    PrintWriter out = terminal.out();
    out.println("Puzzle  " + Text.printable(puzzle.name()));
    puzzle.description().forEach(out::println);
    if (!problem.isPlain()) {
      describe(problem, out);
    }
    distances.forEach(out::println);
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

  private static List<String> distanceLines(Problem problem) {
    long states = problem.puzzle().states();
    BadInputException.require(
        DistanceMethod.Standard.BFS.serves(problem),
        "--distances needs a BFS, which holds %s. The puzzle has %s."
            .formatted(Text.count(Bfs.MAX_STATES, "state"), Text.count(states)));
    Distances distances = DistanceMethod.Standard.BFS.find(problem, reached -> {});
    distances.certify(problem, 0, distances.parts());
    long[] counts = new long[Distances.UNSOLVABLE + 1];
    for (long state = 0; state < states; state++) {
      counts[distances.of(state)]++;
    }
    List<String> lines = new ArrayList<>(List.of("", DISTANCE_ROW.formatted("Distance", "States")));
    int farthest =
        (int)
                IntStream.range(0, Distances.UNSOLVABLE)
                    .filter(distance -> counts[distance] > 0)
                    .count()
            - 1;
    for (int distance = 0; distance <= farthest; distance++) {
      lines.add(DISTANCE_ROW.formatted(distance, Text.count(counts[distance])));
    }
    if (counts[Distances.UNSOLVABLE] > 0) {
      lines.add(DISTANCE_ROW.formatted("unsolvable", Text.count(counts[Distances.UNSOLVABLE])));
    }
    lines.add("");
    lines.add(
        counts[farthest] > FARTHEST_SHOWN
            ? "The first ten of the farthest boards:"
            : "The farthest boards:");
    LongStream.range(0, states)
        .filter(state -> distances.of(state) == farthest)
        .limit(FARTHEST_SHOWN)
        .mapToObj(problem.puzzle()::steps)
        .forEach(
            steps ->
                lines.add(
                    "  "
                        + Text.printable(
                            Format.board(steps, problem.format().symbols(), " ", steps.length))));
    return lines;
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
