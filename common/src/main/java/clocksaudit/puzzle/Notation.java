package clocksaudit.puzzle;

import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;

/** How the dials of a state are written. */
public enum Notation {
  FACES,
  STEPS;

  /** What is written for a dial this many steps from its goal. */
  public int value(Puzzle puzzle, int steps) {
    return this == FACES ? puzzle.faces().get(steps) : steps;
  }

  /** Everything that may be written for a dial, by steps. */
  public List<Integer> allowed(Puzzle puzzle) {
    return IntStream.range(0, puzzle.faceCount()).mapToObj(steps -> value(puzzle, steps)).toList();
  }

  public Notation other() {
    return this == FACES ? STEPS : FACES;
  }

  /** The state on one line, with no line end. */
  public String line(Puzzle puzzle, int state) {
    return write(puzzle, state, puzzle.dials());
  }

  /** The state with one line for each row, and no line end after the last. */
  public String board(Puzzle puzzle, int state) {
    return write(puzzle, state, puzzle.columns());
  }

  private String write(Puzzle puzzle, int state, int perLine) {
    int[] steps = new int[puzzle.dials()];
    puzzle.steps(state, steps);
    StringBuilder text = new StringBuilder(3 * steps.length);
    for (int dial = 0; dial < steps.length; dial++) {
      if (dial > 0) {
        text.append(dial % perLine == 0 ? '\n' : ' ');
      }
      text.append(value(puzzle, steps[dial]));
    }
    return text.toString();
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
