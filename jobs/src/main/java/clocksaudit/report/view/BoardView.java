package clocksaudit.report.view;

import clocksaudit.analysis.WrongMove;
import clocksaudit.problem.format.Notation;
import clocksaudit.puzzle.Puzzle;
import clocksaudit.puzzle.PuzzleFile;
import clocksaudit.puzzle.StoredPuzzle;
import clocksaudit.report.Summary;
import clocksaudit.tally.Mismatch;
import clocksaudit.text.Text;
import clocksaudit.text.TomlFile;
import java.util.List;
import java.util.stream.Stream;

/**
 * A stored board.
 *
 * @param numbers what its cells hold
 * @param symbols the same, as the solver was given them
 */
record BoardView(List<Integer> numbers, List<String> symbols) {
  static BoardView of(Summary summary, Mismatch mismatch) {
    return of(summary, numbersIn(mismatch.dials()));
  }

  static BoardView of(Summary summary, WrongMove move) {
    if (move.dials() != null) {
      return of(summary, numbersIn(move.dials()));
    }
    // Release 0.4.0 stored only the state.
    Puzzle puzzle =
        PuzzleFile.read(TomlFile.parse("the stored puzzle", summary.setup().puzzleText()));
    return of(summary, numbersIn(Notation.FACES.line(puzzle, move.board())));
  }

  private static List<Integer> numbersIn(String line) {
    return Stream.of(line.split(" ")).map(Integer::valueOf).toList();
  }

  private static BoardView of(Summary summary, List<Integer> numbers) {
    Summary.Setup setup = summary.setup();
    // Release 0.1.0 stored no puzzle.
    if (setup.puzzleText().isEmpty()) {
      return new BoardView(numbers, numbers.stream().map(Object::toString).toList());
    }
    List<Integer> faces = new StoredPuzzle(setup.puzzleText()).appearance().faces();
    List<String> symbols = Stream.of(setup.symbols().split(" ")).map(Text::printable).toList();
    return new BoardView(numbers, numbers.stream().map(faces::indexOf).map(symbols::get).toList());
  }
}
