package clocksaudit.report.view;

import static java.util.Objects.requireNonNullElse;

import clocksaudit.puzzle.Appearance;
import clocksaudit.puzzle.StoredPuzzle;
import clocksaudit.report.Summary;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A board on a page.
 *
 * @param dials whether it is drawn as dials with hands, and not as cells
 * @param shaded whether the cells that differ from the solved board are shaded
 */
record BoardDrawing(
    String values, int width, int height, boolean dials, boolean shaded, List<Cell> cells) {
  private static final int CELL = 44;
  private static final Map<String, String> ARROWS =
      Map.of("up", "↑", "down", "↓", "left", "←", "right", "→");

  /** The colours of the pieces 1 to 6 on a net: white, red, green, yellow, orange and blue. */
  private static final List<String> COLOURS =
      List.of("#ffffff", "#f2665e", "#4cc26a", "#ffe14d", "#ffa63d", "#6aa5ff");

  /** Hues this far apart stay distinct for many pieces. */
  private static final int GOLDEN_ANGLE = 137;

  /**
   * One cell.
   *
   * @param style "blank", "sticker" for a cell of a net, "home" for one that is as on the solved
   *     board, or empty
   * @param colour empty unless it is a sticker
   */
  record Cell(int x, int y, int degrees, String face, String style, String colour) {}

  /** If there is a direction, the blank shows it as an arrow. */
  static BoardDrawing of(Summary summary, BoardView board, @Nullable String direction) {
    Appearance look = new StoredPuzzle(summary.setup().puzzleText()).appearance();
    List<List<Integer>> places = look.net().isEmpty() ? grid(look) : look.net();
    List<Cell> cells = new ArrayList<>();
    for (int row = 0; row < places.size(); row++) {
      for (int column = 0; column < places.get(row).size(); column++) {
        int cell = places.get(row).get(column) - 1;
        if (cell >= 0) {
          Integer number = board.numbers().get(cell);
          String style = style(look, cell, number);
          cells.add(
              new Cell(
                  column * CELL + CELL / 2,
                  row * CELL + CELL / 2,
                  360 * look.faces().indexOf(number) / look.faces().size(),
                  style.equals("blank")
                      ? ARROWS.getOrDefault(requireNonNullElse(direction, ""), "")
                      : board.symbols().get(cell),
                  style,
                  style.equals("sticker") ? colour(number) : ""));
        }
      }
    }
    return new BoardDrawing(
        String.join(" ", board.symbols()),
        places.stream().mapToInt(List::size).max().orElseThrow() * CELL,
        places.size() * CELL,
        look.areDials() && look.faces().size() > 2,
        look.net().isEmpty() && !look.solved().isEmpty(),
        cells);
  }

  /** The cells' numbers from 1, in reading order. */
  private static List<List<Integer>> grid(Appearance look) {
    return IntStream.range(0, look.rows())
        .mapToObj(
            row ->
                IntStream.rangeClosed(row * look.columns() + 1, (row + 1) * look.columns())
                    .boxed()
                    .toList())
        .toList();
  }

  private static String style(Appearance look, int cell, Integer number) {
    if (number.equals(look.blank())) {
      return "blank";
    } else if (!look.net().isEmpty()) {
      return "sticker";
    }
    return !look.solved().isEmpty() && number.equals(look.solved().get(cell)) ? "home" : "";
  }

  private static String colour(int number) {
    return number >= 1 && number <= COLOURS.size()
        ? COLOURS.get(number - 1)
        : "hsl(%s 65%% 72%%)".formatted(Math.floorMod((long) GOLDEN_ANGLE * number, 360));
  }
}
