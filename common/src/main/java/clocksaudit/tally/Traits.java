package clocksaudit.tally;

import clocksaudit.puzzle.Answer;
import clocksaudit.puzzle.Puzzle;
import clocksaudit.referee.Referee;
import java.util.Arrays;

/**
 * Reads what can be said of a state. Its traits are, in order: each dial's steps, how often the
 * right answer uses each move, and the right answer's length. An unsolvable state uses no move.
 */
public final class Traits {
  private final Puzzle puzzle;
  private final Referee referee;
  private final int[] values;

  public Traits(Puzzle puzzle, Referee referee) {
    this.puzzle = puzzle;
    this.referee = referee;
    this.values = new int[lengthTrait(puzzle) + 1];
  }

  /** The index of the last trait. */
  public static int lengthTrait(Puzzle puzzle) {
    return puzzle.dials() + puzzle.moveCount();
  }

  /** The value of each trait. The next call reuses the array. */
  public int[] of(int state) {
    Arrays.fill(values, 0);
    puzzle.steps(state, values);
    Answer right = referee.rightAnswer(state);
    for (int i = 0; i < right.length(); i++) {
      values[puzzle.dials() + right.move(i)]++;
    }
    values[lengthTrait(puzzle)] = referee.distance(state);
    return values;
  }
}
