package clocksaudit.solver;

import clocksaudit.puzzle.Answer;
import clocksaudit.puzzle.DialPuzzle;

/** {@link Enumeration} without its packed words, for a board that is too wide for one. */
final class DialByDial implements Solver {
  private final DialPuzzle puzzle;
  private final Forcing forcing;
  private final int tieBonus;
  private final int[][] moves;
  private final int[] steps;
  private final int[] counts;
  private final int[] bestCounts;
  private int bestLength;

  DialByDial(DialPuzzle puzzle, Forcing forcing, boolean lowestGrid) {
    this.puzzle = puzzle;
    this.forcing = forcing;
    this.tieBonus = lowestGrid ? 1 : 0;
    moves =
        puzzle.moves().stream()
            .map(dials -> dials.stream().mapToInt(Integer::intValue).toArray())
            .toArray(int[][]::new);
    steps = new int[puzzle.cells()];
    counts = new int[moves.length];
    bestCounts = new int[moves.length];
  }

  @Override
  public void solve(long state, Answer answer) {
    puzzle.steps(state, steps);
    bestLength = Integer.MAX_VALUE;
    search(0, 0);
    if (bestLength == Integer.MAX_VALUE) {
      answer.setImpossible();
      return;
    }
    for (int move = 0; move < moves.length; move++) {
      answer.add(move, bestCounts[move]);
    }
  }

  private void search(int move, int length) {
    int faces = puzzle.faceCount();
    if (move == moves.length) {
      if (length - tieBonus < bestLength && isSolved()) {
        bestLength = length;
        System.arraycopy(counts, 0, bestCounts, 0, counts.length);
      }
      return;
    }
    boolean free = forcing.dial(move) == Forcing.FREE;
    int highest = free ? faces - 1 : Math.floorMod(-steps[forcing.dial(move)], faces);
    for (int count = highest; count >= (free ? 0 : highest); count--) {
      counts[move] = count;
      turn(move, count);
      search(move + 1, length + count);
      turn(move, -count);
    }
  }

  private void turn(int move, int times) {
    for (int dial : moves[move]) {
      steps[dial] += times;
    }
  }

  private boolean isSolved() {
    for (int step : steps) {
      if (step % puzzle.faceCount() != 0) {
        return false;
      }
    }
    return true;
  }
}
