package clocksaudit.puzzle;

import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a page needs in order to draw a puzzle's boards.
 *
 * @param faces the numbers that a cell can show
 * @param solved the numbers on the solved board, or none if several boards may be solved
 * @param blank the number of the blank, or null if there is none
 * @param areDials whether the cells are dials, whose faces are in turning order
 * @param net rows of cell numbers from 1, with 0 for a gap, or none if the cells are drawn as a
 *     grid
 */
public record Appearance(
    int rows,
    int columns,
    List<Integer> faces,
    List<Integer> solved,
    @Nullable Integer blank,
    boolean areDials,
    List<List<Integer>> net)
    implements Serializable {
  static Appearance ofPieces(
      int rows,
      int columns,
      List<Integer> pieces,
      PiecePuzzle.Moves moves,
      List<List<Integer>> net) {
    List<Integer> faces = pieces.stream().distinct().toList();
    Integer blank = moves instanceof PiecePuzzle.Slides slides ? faces.get(slides.blank()) : null;
    return new Appearance(rows, columns, faces, pieces, blank, false, net);
  }

  /** For boards that are just numbers in a grid. */
  static Appearance ofGrid(int rows, int columns, List<Integer> numbers) {
    return new Appearance(rows, columns, numbers, List.of(), null, false, List.of());
  }
}
