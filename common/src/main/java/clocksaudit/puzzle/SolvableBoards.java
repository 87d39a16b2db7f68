package clocksaudit.puzzle;

import java.io.Serializable;

/**
 * Which boards of pieces can be solved, known without a search. The distances are found without it,
 * and an audit checks that both give the same count.
 */
public sealed interface SolvableBoards extends Serializable permits SlideParity, PermutationGroup {
  static SolvableBoards of(PiecePuzzle puzzle) {
    return puzzle.moves() instanceof PiecePuzzle.Slides slides
        ? new SlideParity(puzzle.cells(), puzzle.columns(), slides.blank())
        : new PermutationGroup(
            puzzle.cells(), ((PiecePuzzle.Permutations) puzzle.moves()).sources());
  }

  long count();

  /** The steps of the solvable board with this index. */
  int[] board(long index);

  /** A board's index among the solvable ones, or -1 if it is unsolvable. */
  long indexOf(int[] steps);
}
