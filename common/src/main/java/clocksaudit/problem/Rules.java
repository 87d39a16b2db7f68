package clocksaudit.problem;

import java.io.Serializable;
import java.util.Locale;

/**
 * What counts as the right answer, and which states are asked.
 *
 * @param longest the most moves in an answer: a state further away is answered as impossible
 */
public record Rules(Goal goal, Ties ties, int longest, boolean skipsUnsolvable, boolean skipsSolved)
    implements Serializable {
  /** Where the moves must lead. */
  public enum Goal {
    /** To the solved board. */
    FIRST_FACE,
    /** To a board whose dials are all alike. */
    ANY_FACE,
    /** From the solved board to the one that the solver is given. */
    INPUT;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
  }

  public boolean anyFace() {
    return goal == Goal.ANY_FACE;
  }

  public static final int NO_MOVE_LIMIT = Integer.MAX_VALUE;

  /** Which of several answers is right. */
  public enum Ties {
    /** The lowest, comparing move by move. */
    LOWEST,
    /** Any of the shortest. */
    ANY,
    /** Any moves that solve the board, even if they are not the fewest. */
    ANY_LENGTH,
    /** The one whose counts of each move are lowest, comparing from the first move. */
    LOWEST_GRID,
    /** The problem file does not say. The lowest is right, and any other shortest may be. */
    UNSTATED;

    public boolean acceptsSeveral() {
      return this == ANY || this == ANY_LENGTH;
    }

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
  }

  /** The same rules, with the lowest answer as the right one if they leave that open. */
  Rules withTiesStated() {
    return ties == Ties.UNSTATED ? with(Ties.LOWEST) : this;
  }

  public Rules with(Ties other) {
    return new Rules(goal, other, longest, skipsUnsolvable, skipsSolved);
  }
}
