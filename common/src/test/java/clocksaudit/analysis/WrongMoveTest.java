package clocksaudit.analysis;

import static org.assertj.core.api.Assertions.assertThat;

import clocksaudit.Fixtures;
import clocksaudit.judge.StopLimits;
import clocksaudit.order.Slice;
import clocksaudit.order.StateOrder;
import clocksaudit.order.StateSpace;
import clocksaudit.problem.Problem;
import clocksaudit.puzzle.PuzzleFile;
import clocksaudit.referee.Referee;
import clocksaudit.referee.method.DistanceMethod;
import clocksaudit.solver.BuiltIn;
import clocksaudit.solver.Solver;
import clocksaudit.tally.Mismatch;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class WrongMoveTest {
  private static final Problem PROBLEM = Problem.of(PuzzleFile.load("sliding-2x3"));
  private static final Referee REFEREE =
      new Referee(PROBLEM, DistanceMethod.Standard.quickly(PROBLEM));
  private static final List<String> DIRECTIONS = List.of("down", "left", "right", "up");

  /** The board after a move of the blank, or null if the blank would leave it. */
  private static int[] slid(int[] board, int move) {
    int blank = IntStream.range(0, 6).filter(cell -> board[cell] == 0).findFirst().orElseThrow();
    int row = blank / 3 + new int[] {1, 0, 0, -1}[move];
    int column = blank % 3 + new int[] {0, -1, 1, 0}[move];
    if (row < 0 || row > 1 || column < 0 || column > 2) {
      return null;
    }
    int[] next = board.clone();
    next[blank] = next[row * 3 + column];
    next[row * 3 + column] = 0;
    return next;
  }

  private static int[] board(long state) {
    return IntStream.of(PROBLEM.puzzle().steps(state))
        .map(step -> PROBLEM.puzzle().faces().get(step))
        .toArray();
  }

  @Test
  void everySentenceAgreesWithAReplayOfTheStoredAnswer() throws Exception {
    Map<String, Integer> distances = new HashMap<>();
    LongStream.range(0, 720)
        .forEach(state -> distances.put(Arrays.toString(board(state)), REFEREE.distance(state)));
    Solver right = BuiltIn.DEEPENING.solver(PROBLEM);
    Solver faulty =
        (state, answer) -> {
          right.solve(state, answer);
          if (answer.isMoves() && answer.length() > 1 && state % 5 == 0) {
            int first = answer.move(0);
            answer.clear();
            answer.add(first, 1);
          } else if (answer.isMoves()) {
            answer.add((int) (state % 4), 1);
            answer.add(3 - (int) (state % 4), (int) (state / 4 % 2));
          }
        };
    Fixtures.Outcome outcome = new Fixtures.Outcome();
    StateOrder order =
        StateOrder.plain(new StateSpace(PROBLEM), DistanceMethod.Standard.quickly(PROBLEM));
    Fixtures.judge(
        Fixtures.score(REFEREE, order, StopLimits.NONE, outcome),
        new Slice(0, 0, order.size()),
        faulty);
    Set<String> seen = new HashSet<>();
    for (Mismatch mismatch : outcome.mismatches) {
      WrongMove found = WrongMove.of(REFEREE, mismatch).orElseThrow();
      int[] board = board(mismatch.state());
      String expected = "Its moves end on this board, which is not solved.";
      String[] moves = mismatch.actual().split(" ", -1);
      for (int index = 0; index < moves.length; index++) {
        int move = Integer.parseInt(moves[index]) - 1;
        int[] next = slid(board, move);
        int needed = distances.get(Arrays.toString(board));
        String which = "Move %d of its answer, '%s',".formatted(index + 1, moves[index]);
        if (next == null) {
          expected =
              "%s cannot be made: it would take the blank %s, off this board."
                  .formatted(which, DIRECTIONS.get(move));
          break;
        } else if (distances.get(Arrays.toString(next)) >= needed) {
          expected =
              "%s is the first that does not lead closer to the goal. Before it, this board is %s. The move takes the blank %s."
                  .formatted(
                      which,
                      needed == 0 ? "the goal already" : needed + " moves away",
                      DIRECTIONS.get(move));
          break;
        }
        board = next;
      }
      assertThat(found.sentence().replaceFirst(" Later, .*", "")).isEqualTo(expected);
      assertThat(found.move() == null).isEqualTo(expected.startsWith("Its moves end"));
      if (found.move() != null) {
        assertThat(mismatch.actual())
            .startsWith((found.movesBefore() + " " + found.move()).strip());
      }
      assertThat(board(found.board())).isEqualTo(board);
      seen.add(expected);
    }
    assertThat(String.join(" ", seen))
        .contains("cannot be made", "does not lead closer", "end on this board");
  }
}
