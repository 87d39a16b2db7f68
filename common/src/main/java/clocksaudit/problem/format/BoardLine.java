package clocksaudit.problem.format;

import clocksaudit.puzzle.BoardReader;
import clocksaudit.puzzle.Puzzle;
import clocksaudit.text.NumberLine;
import java.util.stream.IntStream;

/**
 * Writes boards as the tables of a report hold them: the faces on one line. It serves one thread.
 */
public final class BoardLine {
  private final BoardReader reader;
  private final int[] steps;
  private final NumberLine faces;

  public BoardLine(Puzzle puzzle) {
    reader = puzzle.reader(IntStream.range(0, puzzle.faceCount()).toArray());
    steps = new int[puzzle.cells()];
    faces = new NumberLine(puzzle.faces());
  }

  public String of(long state) {
    reader.read(state, steps);
    return faces.of(steps);
  }
}
