package clocksaudit.analysis;

import clocksaudit.problem.Problem;
import clocksaudit.problem.Rules;
import clocksaudit.puzzle.Answer;
import clocksaudit.puzzle.MismatchKind;
import clocksaudit.referee.Board;
import clocksaudit.referee.Referee;
import clocksaudit.tally.Mismatch;
import clocksaudit.text.Text;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Where the moves of a wrong answer go astray, as a replay shows.
 *
 * @param sentence it speaks of the board as "this board"
 * @param board the state before the move that the sentence names, or else the one on which the
 *     moves end
 * @param direction the way that the move would take the blank, or null if there is no such move or
 *     no blank
 */
public record WrongMove(String sentence, long board, @Nullable String direction) {
  /** Empty unless the answer has moves, and they are wrong or too many. */
  public static Optional<WrongMove> of(Referee referee, Mismatch mismatch) {
    Problem problem = referee.problem();
    Answer answer =
        mismatch.wholeOutput().flatMap(problem.format()::readOne).orElseGet(Answer::new);
    boolean isAboutMoves =
        mismatch.kind() == MismatchKind.WRONG_ANSWER
            || mismatch.kind() == MismatchKind.NOT_SHORTEST;
    if (!isAboutMoves || answer.length() == 0) {
      return Optional.empty();
    }
    // If the task is to reach the board of the input, the board that the solver moves starts
    // solved.
    boolean startsSolved = problem.rules().goal() == Rules.Goal.INPUT;
    Board judged = Board.of(problem);
    Board shown = Board.of(Problem.of(problem.puzzle()));
    judged.set(mismatch.state());
    shown.set(startsSolved ? 0 : mismatch.state());
    for (int index = 0; index < answer.length(); index++) {
      int move = answer.move(index);
      String direction =
          problem
              .puzzle()
              .slides()
              .map(slides -> slides.directions().get(move).toString())
              .orElse(null);
      String which =
          "Move %d of its answer, %s,"
              .formatted(index + 1, Text.quote(problem.format().moveName(move)));
      int needed = referee.distance(judged.state());
      if (!judged.allows(move)) {
        return Optional.of(
            new WrongMove(
                "%s cannot be made: it would take the blank %s, off this board."
                    .formatted(which, direction),
                shown.state(),
                direction));
      } else if (mismatch.kind() == MismatchKind.NOT_SHORTEST
          && referee.distance(judged.after(move)) >= needed) {
        String sentence =
            "%s is the first that does not lead closer to the goal. Before it, this board is %s away."
                .formatted(which, Text.count(needed, "move"));
        return Optional.of(
            new WrongMove(
                sentence
                    + (direction == null ? "" : " The move takes the blank " + direction + "."),
                shown.state(),
                direction));
      }
      judged.play(move);
      shown.play(move);
    }
    // Moves that solve the board are wrong only if they are more than the problem allows.
    return referee.distance(judged.state()) == 0
        ? Optional.of(
            new WrongMove(
                "Its moves solve this board, but the problem allows only %s."
                    .formatted(Text.count(problem.rules().longest(), "move")),
                mismatch.state(),
                null))
        : Optional.of(
            new WrongMove(
                "Its moves end on this board, which is not %s."
                    .formatted(startsSolved ? "the one in the input" : "solved"),
                shown.state(),
                null));
  }
}
