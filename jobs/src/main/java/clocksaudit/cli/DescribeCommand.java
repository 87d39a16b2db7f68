package clocksaudit.cli;

import static java.util.stream.Collectors.joining;

import clocksaudit.message.Text;
import clocksaudit.puzzle.Puzzle;
import clocksaudit.report.Printout;
import java.io.PrintWriter;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/** Prints a puzzle as the tool understands it. */
@CommandLine.Command(
    name = "describe",
    description = "Print a puzzle's board, moves, packed keys and state count.")
final class DescribeCommand implements Callable<Integer> {
  @Mixin private ProblemOptions problemOptions = new ProblemOptions();
  @Spec private @Nullable CommandSpec spec;

  private final Terminal terminal;

  DescribeCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public Integer call() {
    Puzzle puzzle = problemOptions.load(Given.of(spec)).puzzle();
    PrintWriter out = terminal.out();
    out.println("Puzzle  " + Text.printable(puzzle.name()));
    out.println(
        "Faces   "
            + puzzle.faces().stream().map(Object::toString).collect(joining(" "))
            + " (in turning order; the first is the goal)");
    out.println("States  " + Text.count(puzzle.states()));
    out.println();
    Printout.board(
            IntStream.range(0, puzzle.dials()).mapToObj(puzzle::dialName).toList(),
            puzzle.columns())
        .forEach(out::println);
    out.println();
    out.println("Move         Key  Dials");
    for (int move = 0; move < puzzle.moveCount(); move++) {
      String dials =
          puzzle.moves().get(move).stream()
              .map(puzzle::dialName)
              .collect(joining(puzzle.hasLetters() ? "" : " "));
      out.printf(Locale.ROOT, "%4d  %10d  %s%n", move + 1, puzzle.key(move), dials);
    }
    terminal.checkOut();
    return Status.OK;
  }
}
