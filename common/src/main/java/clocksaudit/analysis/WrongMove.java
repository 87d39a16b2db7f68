package clocksaudit.analysis;

import static java.util.stream.Collectors.joining;

import clocksaudit.problem.Problem;
import clocksaudit.problem.Rules;
import clocksaudit.problem.format.Format;
import clocksaudit.problem.format.Notation;
import clocksaudit.puzzle.Answer;
import clocksaudit.puzzle.MismatchKind;
import clocksaudit.referee.Board;
import clocksaudit.referee.Distances;
import clocksaudit.referee.Referee;
import clocksaudit.tally.Mismatch;
import clocksaudit.text.Text;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Where the moves of a wrong answer go astray, as a replay shows.
 *
 * @param sentence it speaks of the board as "this board"
 * @param board the state before the move that the sentence names, or else the one on which the
 *     moves end
 * @param direction the way that the move would take the blank, or null if there is no such move or
 *     no blank
 * @param move the name of that move, or null if there is none or the report is of release 0.4.0
 * @param movesBefore the names of the moves before it, with spaces between, or null likewise
 * @param dials the numbers on the board, or null if the report is of release 0.4.0
 */
public record WrongMove(
    String sentence,
    long board,
    @Nullable String direction,
    @Nullable String move,
    @Nullable String movesBefore,
    @Nullable String dials) {

  /** Empty unless the answer has moves, and they are wrong or too many. */
  public static Optional<WrongMove> of(Referee referee, Mismatch mismatch) {
    Problem problem = referee.problem();
    Answer answer =
        Optional.ofNullable(mismatch.actual())
            .flatMap(problem.format()::readOne)
            .orElseGet(Answer::new);
    boolean isAboutMoves =
        mismatch.kind() == MismatchKind.WRONG_ANSWER
            || mismatch.kind() == MismatchKind.NOT_SHORTEST;
    if (!isAboutMoves || answer.length() == 0) {
      return Optional.empty();
    }
    // A long answer is stored only in part, and the last move of that part may be cut.
    boolean isWhole = mismatch.wholeOutput().isPresent();
    // If the task is to reach the board of the input, the board that the solver moves starts
    // solved.
    boolean startsSolved = problem.rules().goal() == Rules.Goal.INPUT;
    Board judged = Board.of(problem);
    Board shown = Board.of(Problem.of(problem.puzzle()));
    judged.set(mismatch.state());
    shown.set(startsSolved ? 0 : mismatch.state());
    boolean slides = problem.puzzle().slides().isPresent();
    WrongMove first = null;
    for (int index = 0; index < answer.length() - (isWhole ? 0 : 1); index++) {
      int move = answer.move(index);
      int needed = referee.distance(judged.state());
      if (!judged.allows(move)) {
        return Optional.of(
            first == null
                ? at(
                    problem,
                    answer,
                    index,
                    shown,
                    slides
                        ? "cannot be made: it would take the blank %s, off this board."
                            .formatted(direction(problem, move))
                        : "cannot be made on this board.")
                : first.adding(
                    "Later, move %s %s."
                        .formatted(
                            index + 1,
                            slides ? "would take the blank off the board" : "cannot be made")));
      } else if (first == null
          && needed != Distances.UNSOLVABLE
          && referee.distance(judged.after(move)) >= needed) {
        first = at(problem, answer, index, shown, notCloser(needed, direction(problem, move)));
      }
      judged.play(move);
      shown.play(move);
    }
    if (first != null || !isWhole) {
      return Optional.ofNullable(first);
    }
    // Moves that solve the board are wrong only if they are more than the problem allows.
    boolean solves = referee.distance(judged.state()) == 0;
    String sentence =
        solves
            ? "Its moves solve this board, but the problem allows only %s."
                .formatted(Text.count(problem.rules().longest(), "move"))
            : "Its moves end on this board, which is not %s."
                .formatted(startsSolved ? "the one in the input" : "solved");
    long board = solves ? mismatch.state() : shown.state();
    return Optional.of(
        new WrongMove(
            sentence, board, null, null, null, Notation.FACES.line(problem.puzzle(), board)));
  }

  private static String notCloser(int needed, @Nullable String direction) {
    return "is the first that does not lead closer to the goal. Before it, this board is %s.%s"
        .formatted(
            needed == 0 ? "the goal already" : Text.count(needed, "move") + " away",
            direction == null ? "" : " The move takes the blank " + direction + ".");
  }

  /** The move at this index, which is made on this board, and what is wrong with it. */
  private static WrongMove at(
      Problem problem, Answer answer, int index, Board board, String fault) {
    Format format = problem.format();
    String name = format.moveName(answer.move(index));
    return new WrongMove(
        "Move %s of its answer, %s, %s".formatted(index + 1, Text.quote(name), fault),
        board.state(),
        direction(problem, answer.move(index)),
        name,
        IntStream.range(0, index)
            .mapToObj(i -> format.moveName(answer.move(i)))
            .collect(joining(" ")),
        Notation.FACES.line(problem.puzzle(), board.state()));
  }

  private static @Nullable String direction(Problem problem, int move) {
    return problem
        .puzzle()
        .slides()
        .map(slides -> slides.directions().get(move).toString())
        .orElse(null);
  }

  private WrongMove adding(String more) {
    return new WrongMove(sentence + " " + more, board, direction, move, movesBefore, dials);
  }
}
