package clocksaudit.cli;

import clocksaudit.problem.Problem;
import clocksaudit.problem.ProblemFile;
import clocksaudit.problem.Rules;
import clocksaudit.problem.format.Notation;
import clocksaudit.problem.format.PlainFormat;
import clocksaudit.progress.Progress;
import clocksaudit.puzzle.Puzzle;
import clocksaudit.puzzle.PuzzleFile;
import clocksaudit.solvers.javaclass.PuzzleClass;
import clocksaudit.spark.Application;
import clocksaudit.text.BadInputException;
import clocksaudit.text.Text;
import java.io.File;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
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
      names = "--puzzle-class",
      paramLabel = "NAME",
      description = "A puzzle that is a Java class of yours, which implements CustomPuzzle.")
  private @Nullable String puzzleClass;

  @Mixin ClassPathOption classPath = new ClassPathOption();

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

  private final Application application;
  private final Terminal terminal;
  private List<String> arguments = List.of();

  ProblemOptions(Application application, Terminal terminal) {
    this.application = application;
    this.terminal = terminal;
  }

  /** After {@link #load}: the options that name the puzzle or problem, or none for the default. */
  List<String> arguments() {
    return arguments;
  }

  Problem load(GivenOptions given, DriverFiles files) throws IOException, InterruptedException {
    BadInputException.require(
        !given.has("--classpath") || puzzleClass != null || given.has("--solver"),
        "--classpath is for a class that --solver or --puzzle-class names.");
    // The suggested commands use the resolved paths, since they run without --files.
    if (problemName != null) {
      problemName = ProblemFile.BUNDLED.has(problemName) ? problemName : files.locate(problemName);
      given.refuse(
          List.of("--puzzle", "--puzzle-class", "--notation", "--stream", "--any-shortest"),
          "does not combine with --problem, whose file settles that.");
      BadInputException.require(
          !PuzzleFile.BUNDLED.has(problemName)
              || ProblemFile.BUNDLED.has(problemName)
              || new File(problemName).isFile(),
          "%s is a puzzle, not a problem. Use --puzzle %1$s."
              .formatted(Text.printable(problemName)));
      arguments = List.of("--problem", problemName);
      return ProblemFile.load(problemName);
    }
    Problem problem =
        Problem.of(
            puzzleClass == null ? puzzleOfFile(given, files) : puzzleOfClass(puzzleClass, given));
    problem = problem.with(new PlainFormat(problem.puzzle(), notation, given.has("--stream")));
    return given.has("--any-shortest")
        ? problem.with(problem.rules().with(Rules.Ties.ANY))
        : problem;
  }

  private Puzzle puzzleOfFile(GivenOptions given, DriverFiles files) {
    puzzle = PuzzleFile.BUNDLED.has(puzzle) ? puzzle : files.locate(puzzle);
    BadInputException.require(
        !ProblemFile.BUNDLED.has(puzzle)
            || PuzzleFile.BUNDLED.has(puzzle)
            || new File(puzzle).isFile(),
        "%s is a problem, not a puzzle. Use --problem %1$s.".formatted(Text.printable(puzzle)));
    arguments = given.has("--puzzle") ? List.of("--puzzle", puzzle) : List.of();
    return PuzzleFile.load(puzzle);
  }

  private Puzzle puzzleOfClass(String name, GivenOptions given)
      throws IOException, InterruptedException {
    given.refuse(List.of("--puzzle"), "does not combine with --puzzle-class.");
    ClassPathOption.Found found =
        classPath
            .find(name, application)
            .orElseThrow(
                () ->
                    new BadInputException(
                        "Give the jar or folder that holds %s with --classpath."
                            .formatted(Text.quote(name))));
    arguments =
        Stream.concat(Stream.of("--puzzle-class", name), found.arguments().stream()).toList();
    try (Progress progress = terminal.progress()) {
      return PuzzleClass.explore(name, found.copy(), beginExploring(progress));
    }
  }

  /** Explores the puzzle of a file, if it needs that, where the user can see it and stop it. */
  void explore(Problem problem) {
    if (puzzleClass == null && problem.puzzle().isGraph()) {
      try (Progress progress = terminal.progress()) {
        problem.puzzle().explore(beginExploring(progress));
      }
    }
  }

  private Runnable beginExploring(Progress progress) {
    progress.begin("Exploring the puzzle", 1);
    return () -> {
      terminal.interruption().check();
      progress.tick();
    };
  }
}
