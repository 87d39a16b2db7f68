package clocksaudit.cli;

import clocksaudit.puzzle.Puzzle;
import clocksaudit.puzzle.Puzzles;
import picocli.CommandLine.Option;

/** The option that names the puzzle. */
final class PuzzleOption {
  @Option(
      names = "--puzzle",
      paramLabel = "NAME|FILE",
      description =
          "clocks (the default), merlin, lights-out-4x4, lights-out-5x5, lights-out-5x6, or a TOML file.")
  private String nameOrFile = "clocks";

  Puzzle load() {
    return Puzzles.load(nameOrFile);
  }
}
