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

  public int states() {
    return statesOf(dials());
  }

  /** How many states this many dials have. */
  public int statesOf(int dials) {
    int states = 1;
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
  public int weight(int dial) {
    return statesOf(dials() - 1 - dial);
  }

  /** The number of the state in which just this move's dials are one step on. */
  public int key(int move) {
    return moves.get(move).stream().mapToInt(this::weight).sum();
  }

  /** Writes each dial's steps to the start of the array. */
  public void steps(int state, int[] steps) {
    int faceCount = faceCount();
    int rest = state;
    for (int dial = dials() - 1; dial >= 0; dial--) {
      steps[dial] = rest % faceCount;
      rest /= faceCount;
    }
  }

  /** Whether there are letters enough to name the dials, which otherwise go by number. */
  public boolean hasLetters() {
    return dials() <= LETTERS;
  }

  public String dialName(int dial) {
    return hasLetters() ? Character.toString('A' + dial) : Integer.toString(dial + 1);
  }
}
