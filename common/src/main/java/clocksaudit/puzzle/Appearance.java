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
 */
public record Appearance(
    int rows,
    int columns,
    List<Integer> faces,
    List<Integer> solved,
    @Nullable Integer blank,
    boolean areDials)
    implements Serializable {}
