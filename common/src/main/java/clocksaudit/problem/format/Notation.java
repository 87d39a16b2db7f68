package clocksaudit.problem.format;

import clocksaudit.puzzle.Puzzle;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;

/** How the dials of a puzzle are written when no problem file says. */
public enum Notation {
  FACES,
  STEPS;

  /** What is written for a dial, by its steps. */
  public List<String> symbols(Puzzle puzzle) {
    return IntStream.range(0, puzzle.faceCount())
        .mapToObj(steps -> Integer.toString(this == FACES ? puzzle.faces().get(steps) : steps))
        .toList();
  }

  public Notation other() {
    return this == FACES ? STEPS : FACES;
  }

  /** The state on one line, with no line end. */
  public String line(Puzzle puzzle, long state) {
    return Format.board(puzzle.steps(state), symbols(puzzle), " ", puzzle.cells());
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
