package clocksaudit.cli;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import clocksaudit.order.SpecialStates;
import clocksaudit.order.StateSpace;
import clocksaudit.problem.Problem;
import clocksaudit.problem.Rules;
import clocksaudit.problem.format.Format;
import clocksaudit.problem.format.Notation;
import clocksaudit.puzzle.DialPuzzle;
import clocksaudit.puzzle.PiecePuzzle;
import clocksaudit.puzzle.Puzzle;
import clocksaudit.puzzle.SolvableBoards;
import clocksaudit.referee.Distances;
import clocksaudit.referee.Referee;
import clocksaudit.referee.method.DistanceMethod;
import clocksaudit.report.view.TerminalView;
import clocksaudit.text.Text;
import java.io.PrintWriter;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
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
  @Mixin private ProblemOptions problemOptions = new ProblemOptions();
  @Spec private @Nullable CommandSpec spec;

  private final Terminal terminal;

  DescribeCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public Integer call() {
    Problem problem = problemOptions.load(GivenOptions.of(spec), DriverFiles.NONE_SHIPPED);
    Puzzle puzzle = problem.puzzle();
    PrintWriter out = terminal.out();
    out.println("Puzzle  " + Text.printable(puzzle.name()));
    if (puzzle instanceof DialPuzzle dials) {
      describe(dials, out);
    } else {
      describe((PiecePuzzle) puzzle, out);
    }
    if (!problem.isPlain()) {
      describe(problem, out);
    }
    terminal.checkOut();
    return Status.OK;
  }

  private static void describe(DialPuzzle puzzle, PrintWriter out) {
    out.println(
        "Faces   "
            + puzzle.faces().stream().map(Object::toString).collect(joining(" "))
            + " (in turning order; the first is the goal)");
    out.println("States  " + Text.count(puzzle.states()));
    out.println();
    TerminalView.board(
            IntStream.range(0, puzzle.cells()).mapToObj(puzzle::cellName).toList(),
            puzzle.columns())
        .forEach(out::println);
    out.println();
    String row = "%4s  %" + Math.max(10, Long.toString(puzzle.states()).length()) + "s  %s%n";
    out.printf(Locale.ROOT, row, "Move", "Key", "Dials");
    for (int move = 0; move < puzzle.moveCount(); move++) {
      String dials =
          puzzle.moves().get(move).stream()
              .map(puzzle::cellName)
              .collect(joining(puzzle.hasLetters() ? "" : " "));
      out.printf(Locale.ROOT, row, move + 1, puzzle.key(move), dials);
    }
  }

  private static void describe(PiecePuzzle puzzle, PrintWriter out) {
    out.println(
        "States  %s, of which %s are solvable"
            .formatted(Text.count(puzzle.states()), Text.count(SolvableBoards.of(puzzle).count())));
    out.println("\nThe solved board:");
    TerminalView.board(Notation.FACES.symbols(puzzle), puzzle.columns()).forEach(out::println);
    out.println();
    List<String> moves;
    if (puzzle.moves() instanceof PiecePuzzle.Slides slides) {
      out.println(
          "Move  The blank, which is %s, goes".formatted(puzzle.faces().get(slides.blank())));
      moves = slides.directions().stream().map(Object::toString).toList();
    } else {
      out.println("Move  For each cell, the cell whose piece moves into it");
      moves =
          ((PiecePuzzle.Permutations) puzzle.moves())
              .sources().stream()
                  .map(cells -> cells.stream().map(puzzle::cellName).collect(joining(" ")))
                  .toList();
    }
    IntStream.range(0, moves.size())
        .forEach(move -> out.printf(Locale.ROOT, "%4s  %s%n", move + 1, moves.get(move)));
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
                  problem.puzzle() instanceof DialPuzzle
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
