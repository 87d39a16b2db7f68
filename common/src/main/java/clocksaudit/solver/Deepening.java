package clocksaudit.solver;

import clocksaudit.puzzle.Answer;
import clocksaudit.puzzle.DialPuzzle;

/**
 * Iterative deepening. Moves are taken in ascending order, so no set of moves is tried twice, and a
 * branch is cut once it leaves a dial that no later move turns away from home.
 */
final class Deepening implements Solver {
  private static final int NEVER = Integer.MAX_VALUE;

  private final int faces;
  private final boolean lowestGrid;
  private final Packing packing;
  private final LinearMap boardOfState;

  /** For each move, its key times each count. */
  private final long[][] turns;

  /** For each move, the lanes of the dials that neither it nor any later move turns. */
  private final long[] outOfReach;

  /** For each move, where the lane of a dial that it is the last to turn starts, or FREE. */
  private final int[] forcingShifts;

  private final int[] counts;

  /** How much deeper the limit must go to reach a branch that it cut, or NEVER if it cut none. */
  private int shortfall;

  Deepening(DialPuzzle puzzle, boolean lowestGrid) {
    this.lowestGrid = lowestGrid;
    int moves = puzzle.moveCount();
    faces = puzzle.faceCount();
    packing = new Packing(puzzle);
    boardOfState = new LinearMap(puzzle, packing, board -> board);
    turns = new long[moves][];
    outOfReach = new long[moves + 1];
    forcingShifts = new int[moves];
    counts = new int[moves];
    Forcing forcing = Forcing.byLastMoves(puzzle);
    outOfReach[moves] = -1L;
    for (int move = moves - 1; move >= 0; move--) {
      turns[move] = packing.sums(new long[] {packing.key(move)});
      long turned = puzzle.moves().get(move).stream().mapToLong(packing::lane).sum();
      outOfReach[move] = outOfReach[move + 1] & ~turned;
      int dial = forcing.dial(move);
      forcingShifts[move] = dial == Forcing.FREE ? Forcing.FREE : packing.shift(dial);
    }
  }

  @Override
  public void solve(long state, Answer answer) {
    long board = boardOfState.apply(state);
    for (int limit = 0; ; limit += shortfall) {
      shortfall = NEVER;
      if (search(0, board, limit)) {
        for (int move = 0; move < counts.length; move++) {
          answer.add(move, counts[move]);
        }
        return;
      }
      if (shortfall == NEVER) {
        answer.setImpossible();
        return;
      }
    }
  }

  /** Whether this move and later ones solve the board within the budget. */
  private boolean search(int firstMove, long start, int budget) {
    long board = start;
    int left = budget;
    int move = firstMove;
    for (; move < counts.length && forcingShifts[move] != Forcing.FREE; move++) {
      int steps = packing.valueAt(board, forcingShifts[move]);
      int count = steps == 0 ? 0 : faces - steps;
      counts[move] = count;
      board = packing.add(board, turns[move][count]);
      left -= count;
    }
    if ((board & outOfReach[move]) != 0) {
      return false;
    }
    if (left < 0) {
      shortfall = Math.min(shortfall, -left);
      return false;
    }
    if (move == counts.length) {
      return true;
    }
    for (int tried = 0; tried < faces; tried++) {
      int count = lowestGrid ? tried : faces - 1 - tried;
      counts[move] = count;
      if (search(move + 1, packing.add(board, turns[move][count]), left - count)) {
        return true;
      }
    }
    return false;
  }
}
