package clocksaudit.solver;

import clocksaudit.problem.Problem;
import clocksaudit.problem.Rules;
import clocksaudit.puzzle.Answer;
import clocksaudit.puzzle.DialPuzzle;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A puzzle without its repeated moves. Of equal moves, the lowest answer uses only the first, and
 * the lowest grid only the last.
 */
final class DistinctMoves {
  private final DialPuzzle whole;
  private final int[] kept;

  DistinctMoves(Problem problem) {
    whole = problem.dialPuzzle();
    List<List<Integer>> moves = whole.moves();
    boolean last = problem.rules().ties() == Rules.Ties.LOWEST_GRID;
    kept =
        IntStream.range(0, moves.size())
            .filter(
                move ->
                    move
                        == (last
                            ? moves.lastIndexOf(moves.get(move))
                            : moves.indexOf(moves.get(move))))
            .toArray();
  }

  DialPuzzle puzzle() {
    return new DialPuzzle(
        whole.name(),
        whole.rows(),
        whole.columns(),
        whole.faces(),
        IntStream.of(kept).mapToObj(whole.moves()::get).toList());
  }

  /** Makes a solver of the smaller puzzle into one of the whole. */
  Solver renumbering(Solver solver) {
    if (kept.length == whole.moveCount()) {
      return solver;
    }
    Answer found = new Answer();
    return (state, answer) -> {
      found.clear();
      solver.solve(state, found);
      if (found.isImpossible()) {
        answer.setImpossible();
      }
      for (int i = 0; i < found.length(); i++) {
        answer.add(kept[found.move(i)], 1);
      }
    };
  }
}
