package clocksaudit.tally;

import clocksaudit.problem.Problem;
import clocksaudit.puzzle.Answer;
import clocksaudit.puzzle.MismatchKind;
import clocksaudit.puzzle.PiecePuzzle;
import clocksaudit.referee.Referee;
import java.util.List;

/**
 * The ways in which a path can be written backwards. They matter only where the order of moves
 * does.
 */
public enum Reversal {
  /** It names the way that the piece goes, and not the blank. */
  DIRECTIONS,
  ORDER,
  /** It is the path from the solved board. */
  BOTH;

  /**
   * Whether a wrong output for a state would be right, apart from a tie, with this reversal undone.
   */
  public boolean explains(Referee referee, long state, String output) {
    Problem problem = referee.problem();
    List<PiecePuzzle.Direction> ways =
        problem.puzzle().slides().map(PiecePuzzle.Slides::directions).orElse(List.of());
    if (problem.puzzle().movesCommute()
        || (this != ORDER && ways.isEmpty())
        || referee.judgeOutput(state, output) != MismatchKind.WRONG_ANSWER) {
      return false;
    }
    Answer given = problem.format().readOne(output).orElseThrow();
    Answer undone = new Answer();
    for (int i = 0; i < given.length(); i++) {
      int move = given.move(this == DIRECTIONS ? i : given.length() - 1 - i);
      undone.add(this == ORDER ? move : ways.indexOf(ways.get(move).opposite()), 1);
    }
    MismatchKind kind = referee.judge(state, referee.distance(state), undone);
    return kind == null || kind == MismatchKind.NOT_LOWEST;
  }
}
