package clocksaudit.report.view;

import clocksaudit.puzzle.Puzzle;
import clocksaudit.puzzle.PuzzleFile;
import clocksaudit.report.Summary;
import clocksaudit.tally.Mismatch;
import clocksaudit.text.Text;
import clocksaudit.text.TomlFile;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The board of a stored mismatch, as the solver was given it. */
record BoardView(List<String> symbols, List<Integer> steps, @Nullable Puzzle puzzle) {
  static BoardView of(Summary summary, Mismatch mismatch) {
    // Release 0.1.0 stored no puzzle. Only a terminal shows its reports anew, and needs no steps.
    return summary.setup().puzzleText().isEmpty()
        ? new BoardView(List.of(mismatch.dials().split(" ")), List.of(), null)
        : of(summary, mismatch.state());
  }

  static BoardView of(Summary summary, long state) {
    Summary.Setup setup = summary.setup();
    Puzzle puzzle = PuzzleFile.read(TomlFile.parse("the stored puzzle", setup.puzzleText()));
    List<String> symbols = Stream.of(setup.symbols().split(" ")).map(Text::printable).toList();
    List<Integer> steps = IntStream.of(puzzle.steps(state)).boxed().toList();
    return new BoardView(steps.stream().map(symbols::get).toList(), steps, puzzle);
  }
}
