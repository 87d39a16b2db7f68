package clocksaudit.solver;

import clocksaudit.puzzle.Answer;
import clocksaudit.puzzle.Puzzle;
import java.util.Arrays;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * Tries every count of each free move, from the highest down, and keeps the first shortest
 * solution, which is then the lowest. With no move forced, this is brute force.
 *
 * <p>It works on <em>outcomes</em>. The outcome of a board is what the forced moves make of it: the
 * lane of a dial that forces a move holds that move's count, and every other lane holds where its
 * dial ends up, which must be zero. Outcomes add up as boards do, so they come from tables.
 */
final class Enumeration implements Solver {
  private static final int MAX_TABLE_SIZE = 4096;

  private final int faces;
  private final Packing packing;
  private final LinearMap outcomeOfState;
  private final long checkedLanes;

  /** The first free moves are counted through by recursion, and the rest come from the table. */
  private final int[] outerMoves;

  private final long[] outerOutcomes;
  private final int[] innerMoves;
  private final long[] innerOutcomes;
  private final byte[] innerLengths;
  private final WordTable innerTargets;
  private final int[] forcedMoves;
  private final int[] forcedShifts;
  private final int[] outerCounts;
  private final int[] bestCounts;
  private int bestLength;
  private int bestInner;
  private long bestOutcome;

  Enumeration(Puzzle puzzle, Forcing forcing) {
    faces = puzzle.faceCount();
    packing = new Packing(puzzle);
    forcedMoves =
        IntStream.range(0, puzzle.moveCount())
            .filter(move -> forcing.dial(move) != Forcing.FREE)
            .toArray();
    forcedShifts = IntStream.of(forcedMoves).map(forcing::dial).map(packing::shift).toArray();
    checkedLanes = ~IntStream.of(forcedMoves).map(forcing::dial).mapToLong(packing::lane).sum();
    outcomeOfState = new LinearMap(puzzle, packing, this::outcome);

    int[] free = forcing.freeMoves();
    int split = 0;
    while (Math.pow(faces, free.length - split) > MAX_TABLE_SIZE) {
      split++;
    }
    outerMoves = Arrays.copyOfRange(free, 0, split);
    outerOutcomes = outcomes(outerMoves);
    innerMoves = Arrays.copyOfRange(free, split, free.length);
    innerOutcomes = packing.sums(outcomes(innerMoves));
    innerTargets =
        new WordTable(
            LongStream.of(innerOutcomes).map(sum -> packing.negate(sum) & checkedLanes).toArray());
    innerLengths = new byte[innerOutcomes.length];
    for (int i = 1; i < innerLengths.length; i++) {
      innerLengths[i] = (byte) (innerLengths[i / faces] + i % faces);
    }
    outerCounts = new int[split];
    bestCounts = new int[puzzle.moveCount()];
  }

  private long[] outcomes(int[] moves) {
    return IntStream.of(moves).mapToLong(move -> outcome(packing.key(move))).toArray();
  }

  private long outcome(long board) {
    long turned = board;
    long counts = 0;
    for (int i = 0; i < forcedMoves.length; i++) {
      int count = (faces - packing.valueAt(turned, forcedShifts[i])) % faces;
      turned = packing.add(turned, packing.times(packing.key(forcedMoves[i]), count));
      counts |= (long) count << forcedShifts[i];
    }
    return turned | counts;
  }

  @Override
  public void solve(long state, Answer answer) {
    bestLength = Integer.MAX_VALUE;
    search(0, outcomeOfState.apply(state), 0);
    if (bestLength == Integer.MAX_VALUE) {
      answer.setImpossible();
      return;
    }
    for (int i = innerMoves.length - 1, digits = bestInner; i >= 0; i--, digits /= faces) {
      bestCounts[innerMoves[i]] = digits % faces;
    }
    for (int i = 0; i < forcedMoves.length; i++) {
      bestCounts[forcedMoves[i]] = packing.valueAt(bestOutcome, forcedShifts[i]);
    }
    for (int move = 0; move < bestCounts.length; move++) {
      answer.add(move, bestCounts[move]);
    }
  }

  private void search(int outer, long outcome, int length) {
    if (outer == outerMoves.length) {
      scan(outcome, length);
      return;
    }
    for (int count = faces - 1; count >= 0; count--) {
      outerCounts[outer] = count;
      search(
          outer + 1,
          packing.add(outcome, packing.times(outerOutcomes[outer], count)),
          length + count);
    }
  }

  private void scan(long outcome, int outerLength) {
    long target = outcome & checkedLanes;
    for (int i = innerTargets.lastBefore(innerOutcomes.length, target);
        i >= 0;
        i = innerTargets.lastBefore(i, target)) {
      long solved = packing.add(outcome, innerOutcomes[i]);
      int length = outerLength + innerLengths[i] + packing.sumOfLanes(solved);
      if (length < bestLength) {
        bestLength = length;
        bestInner = i;
        bestOutcome = solved;
        for (int outer = 0; outer < outerMoves.length; outer++) {
          bestCounts[outerMoves[outer]] = outerCounts[outer];
        }
      }
    }
  }
}
