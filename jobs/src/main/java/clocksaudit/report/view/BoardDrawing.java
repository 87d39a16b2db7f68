package clocksaudit.report.view;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import clocksaudit.puzzle.PiecePuzzle;
import clocksaudit.puzzle.Puzzle;
import clocksaudit.report.Summary;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A board on a page.
 *
 * @param dials whether it is drawn as dials with hands, and not as cells
 */
record BoardDrawing(String values, int width, int height, boolean dials, List<Cell> cells) {
  private static final int CELL = 44;
  private static final Map<String, String> ARROWS =
      Map.of("up", "↑", "down", "↓", "left", "←", "right", "→");

  /** The style is "blank", "home" for a cell that is as on the solved board, or empty. */
  record Cell(int x, int y, int degrees, String face, String style) {}

  /** If there is a direction, the blank shows it as an arrow. */
  static BoardDrawing of(Summary summary, long state, @Nullable String direction) {
    BoardView board = BoardView.of(summary, state);
    Puzzle puzzle = requireNonNull(board.puzzle());
    int blank = puzzle.slides().map(PiecePuzzle.Slides::blank).orElse(-1);
    int columns = puzzle.columns();
    int[] solved = puzzle.steps(0);
    List<Cell> cells = new ArrayList<>();
    for (int cell = 0; cell < solved.length; cell++) {
      int steps = board.steps().get(cell);
      String face =
          steps != blank
              ? board.symbols().get(cell)
              : ARROWS.getOrDefault(requireNonNullElse(direction, ""), "");
      String style = steps == blank ? "blank" : steps == solved[cell] ? "home" : "";
      cells.add(
          new Cell(
              cell % columns * CELL + CELL / 2,
              cell / columns * CELL + CELL / 2,
              360 * steps / puzzle.faceCount(),
              face,
              style));
    }
    return new BoardDrawing(
        String.join(" ", board.symbols()),
        columns * CELL,
        puzzle.rows() * CELL,
        puzzle.appearance().areDials() && puzzle.faceCount() > 2,
        cells);
  }
}
