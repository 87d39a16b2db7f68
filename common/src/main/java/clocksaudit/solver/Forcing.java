package clocksaudit.solver;

import clocksaudit.puzzle.DialPuzzle;
import java.util.Arrays;
import java.util.BitSet;
import java.util.stream.IntStream;

/** Which moves have their count forced, and by which dial. */
final class Forcing {
  static final int FREE = -1;

  private final int[] dials;

  private Forcing(int[] dials) {
    this.dials = dials;
  }

  static Forcing none(DialPuzzle puzzle) {
    int[] dials = new int[puzzle.moveCount()];
    Arrays.fill(dials, FREE);
    return new Forcing(dials);
  }

  /** The last move that can turn a dial must bring that dial home. */
  static Forcing byLastMoves(DialPuzzle puzzle) {
    Forcing forcing = none(puzzle);
    BitSet turnedLater = new BitSet();
    for (int move = puzzle.moveCount() - 1; move >= 0; move--) {
      for (int dial : puzzle.moves().get(move)) {
        if (!turnedLater.get(dial)) {
          turnedLater.set(dial);
          forcing.dials[move] = dial;
        }
      }
    }
    return forcing;
  }

  /** The dial that forces this move, or {@link #FREE}. */
  int dial(int move) {
    return dials[move];
  }

  int[] freeMoves() {
    return IntStream.range(0, dials.length).filter(move -> dials[move] == FREE).toArray();
  }
}
