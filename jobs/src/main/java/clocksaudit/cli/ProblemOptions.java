package clocksaudit.cli;

import clocksaudit.problem.Problem;
import clocksaudit.problem.ProblemFile;
import clocksaudit.problem.Rules;
import clocksaudit.problem.format.Notation;
import clocksaudit.problem.format.PlainFormat;
import clocksaudit.puzzle.PuzzleFile;
import clocksaudit.text.BadInputException;
import clocksaudit.text.Text;
import java.io.File;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that say what is to be solved. */
final class ProblemOptions {
  @Option(
      names = "--puzzle",
      paramLabel = "NAME|FILE",
      description =
          "A bundled puzzle, such as clocks (the default) or lights-out-5x5, or a TOML file.")
  private String puzzle = "clocks";

  @Option(
      names = "--notation",
      paramLabel = "faces|steps",
      description = "How states are written: 9 9 12 (the default) or 3 3 0.")
  private Notation notation = Notation.FACES;

  @Option(
      names = "--problem",
      paramLabel = "NAME|FILE",
      description = "A judge's problem: a bundled one, such as poj-1753, or a TOML file.")
  private @Nullable String problemName;

  /** The name or file that the user gave, if any. */
  @Nullable String source(GivenOptions given) {
    return given.has("--puzzle") ? puzzle : problemName;
  }

  Problem load(GivenOptions given, DriverFiles files) {
    // The offered commands get the paths too, since they lack spark-submit's --files.
    if (problemName != null) {
      problemName = ProblemFile.BUNDLED.has(problemName) ? problemName : files.locate(problemName);
      given.refuse(
          List.of("--puzzle", "--notation", "--stream", "--any-shortest"),
          "does not combine with --problem, whose file settles that.");
      BadInputException.require(
          !PuzzleFile.BUNDLED.has(problemName)
              || ProblemFile.BUNDLED.has(problemName)
              || new File(problemName).isFile(),
          "%s is a puzzle, not a problem. Use --puzzle %1$s."
              .formatted(Text.printable(problemName)));
      return ProblemFile.load(problemName);
    }
    puzzle = PuzzleFile.BUNDLED.has(puzzle) ? puzzle : files.locate(puzzle);
    BadInputException.require(
        !ProblemFile.BUNDLED.has(puzzle)
            || PuzzleFile.BUNDLED.has(puzzle)
            || new File(puzzle).isFile(),
        "%s is a problem, not a puzzle. Use --problem %1$s.".formatted(Text.printable(puzzle)));
    Problem problem = Problem.of(PuzzleFile.load(puzzle));
    problem = problem.with(new PlainFormat(problem.puzzle(), notation, given.has("--stream")));
    return given.has("--any-shortest")
        ? problem.with(problem.rules().with(Rules.Ties.ANY))
        : problem;
  }
}
