package clocksaudit.tally;

import clocksaudit.puzzle.Puzzle;
import clocksaudit.referee.Referee;

/** The value of every {@link Trait} for one state. */
public final class Traits {
  /** By sort, then by index. */
  final int[][] values;

  public Traits(Referee referee, long state) {
    Puzzle puzzle = referee.problem().puzzle();
    values =
        new int[][] {
          puzzle.steps(state),
          puzzle.movesCommute() ? referee.rightAnswer(state).uses(puzzle.moveCount()) : new int[0],
          {referee.distance(state)}
        };
  }

  @SuppressWarnings("EnumOrdinal") // The array has the sorts in their order.
  public int of(Trait trait) {
    return values[trait.sort().ordinal()][trait.index()];
  }
}
