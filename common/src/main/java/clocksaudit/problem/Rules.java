package clocksaudit.problem;

import java.io.Serializable;
import java.util.Locale;

/**
 * What counts as the right answer, and which states are asked.
 *
 * @param anyFace whether all dials alike is solved, whatever their face
 * @param longest the most moves in an answer: a state further away is answered as impossible
 */
public record Rules(
    boolean anyFace, Ties ties, int longest, boolean skipsUnsolvable, boolean skipsSolved)
    implements Serializable {
  public static final int NO_LONGEST = Integer.MAX_VALUE;

  /** Which of several shortest answers is right. */
  public enum Ties {
    /** The lowest, comparing move by move. */
    LOWEST,
    ANY,
    /** The one whose counts of each move are lowest, comparing from the first move. */
    LOWEST_GRID;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
  }

  public Rules with(Ties other) {
    return new Rules(anyFace, other, longest, skipsUnsolvable, skipsSolved);
  }
}
