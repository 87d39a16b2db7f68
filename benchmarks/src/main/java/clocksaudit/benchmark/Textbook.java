package clocksaudit.benchmark;

import clocksaudit.puzzle.Answer;
import clocksaudit.puzzle.DialPuzzle;
import clocksaudit.solver.Solver;
import java.util.Arrays;

/** The baseline: for each count vector, applies every move its count of times, dial by dial. */
final class Textbook implements Solver {
  private static final int FACES = 4;

  private final DialPuzzle clocks;
  private final int[][] moves;

  Textbook(DialPuzzle clocks) {
    this.clocks = clocks;
    moves =
        clocks.moves().stream()
            .map(dials -> dials.stream().mapToInt(Integer::intValue).toArray())
            .toArray(int[][]::new);
  }

  @Override
  public void solve(long state, Answer answer) {
    int[] start = new int[clocks.cells()];
    clocks.steps(state, start);
    int[] solved = new int[start.length];
    int[] dials = new int[start.length];
    int[] counts = new int[moves.length];
    for (int vector = 0; vector < 1 << (2 * moves.length); vector++) {
      System.arraycopy(start, 0, dials, 0, dials.length);
      for (int move = 0; move < moves.length; move++) {
        counts[move] = (vector >> (2 * move)) % FACES;
        for (int time = 0; time < counts[move]; time++) {
          for (int dial : moves[move]) {
            dials[dial] = (dials[dial] + 1) % FACES;
          }
        }
      }
      // Just one vector solves a Clocks state.
      if (Arrays.equals(dials, solved)) {
        for (int move = 0; move < moves.length; move++) {
          answer.add(move, counts[move]);
        }
      }
    }
  }
}
