package clocksaudit.puzzle;

import java.io.Serializable;
import java.util.List;

/**
 * A board of dials, and the moves that turn them. Dials and moves are indexed from 0 in code and
 * numbered from 1 for users. A state is the number whose digits are the dials' steps, first dial
 * highest.
 *
 * @param faces what a dial shows, in turning order from the goal
 * @param moves for each move, the dials that it turns one step, ascending
 */
public record Puzzle(
    String name, int rows, int columns, List<Integer> faces, List<List<Integer>> moves)
    implements Serializable {
  static final int LETTERS = 26;

  public int dials() {
    return rows * columns;
  }

  public int faceCount() {
    return faces.size();
  }

  public int moveCount() {
    return moves.size();
  }

  public long states() {
    return statesOf(dials());
  }

  /** How many states this many dials have. */
  public long statesOf(int dials) {
    long states = 1;
    for (int dial = 0; dial < dials; dial++) {
      states = Math.multiplyExact(states, faceCount());
    }
    return states;
  }

  /** The most dials that together have no more than this many states. */
  public int dialsWithin(int states) {
    int dials = 0;
    while (dials < dials() && statesOf(dials + 1) <= states) {
      dials++;
    }
    return dials;
  }

  /** What one step of this dial adds to a state's number. */
  public long weight(int dial) {
    return statesOf(dials() - 1 - dial);
  }

  /** The number of the state in which just this move's dials are one step on. */
  public long key(int move) {
    return moves.get(move).stream().mapToLong(this::weight).sum();
  }

  /** Writes each dial's steps to the start of the array. */
  public void steps(long state, int[] steps) {
    int faceCount = faceCount();
    long rest = state;
    if (Integer.bitCount(faceCount) == 1) {
      // Dividing would cost more than a light solver does.
      int bits = Integer.numberOfTrailingZeros(faceCount);
      for (int dial = dials() - 1; dial >= 0; dial--, rest >>>= bits) {
        steps[dial] = (int) rest & (faceCount - 1);
      }
      return;
    }
    for (int dial = dials() - 1; dial >= 0; dial--) {
      steps[dial] = (int) (rest % faceCount);
      rest /= faceCount;
    }
  }

  public int[] steps(long state) {
    int[] steps = new int[dials()];
    steps(state, steps);
    return steps;
  }

  /** The state whose dials have these steps. */
  public long state(int[] steps) {
    long state = 0;
    for (int step : steps) {
      state = state * faceCount() + step;
    }
    return state;
  }

  /** The state in which every dial has these steps. */
  public long allAt(int steps) {
    return (states() - 1) / (faceCount() - 1) * steps;
  }

  /** Whether there are letters enough to name the dials, which otherwise go by number. */
  public boolean hasLetters() {
    return dials() <= LETTERS;
  }

  public String dialName(int dial) {
    return hasLetters() ? Character.toString('A' + dial) : Integer.toString(dial + 1);
  }
}
