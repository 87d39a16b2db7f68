package clocksaudit.solver;

import clocksaudit.puzzle.Answer;
import clocksaudit.puzzle.DialPuzzle;
import java.util.Arrays;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * Goes through every count of each free move, from the highest down, and keeps the first shortest
 * solution, which is then the lowest. With no move forced, this is brute force.
 *
 * <p>It works on <em>outcomes</em>. The outcome of a board is what the forced moves make of it: the
 * lane of a dial that forces a move holds that move's count, and every other lane holds where its
 * dial ends up, which must be zero. Outcomes add up as boards do, so they come from tables.
 */
final class Enumeration implements Solver {
  private static final int MAX_TABLE_SIZE = 4096;

  private final int faces;
  private final boolean lowestGrid;
  private final Packing packing;
  private final int[] forcedMoves;
  private final LinearMap outcomeOfState;
  private final long checkedLanes;
  private final int freeBits;
  private final AnswerWriter writer;

  /** The first free moves are counted through by recursion, and the rest come from the table. */
  private final long[] outerOutcomes;

  private final long[] innerOutcomes;
  private final long[] innerCounts;
  private final byte[] innerLengths;
  private final WordTable innerTargets;

  /** With no recursion and no two entries alike, the first solution is the only one. */
  private final boolean unique;

  private int bestLength;
  private long bestFree;
  private long bestForced;

  Enumeration(DialPuzzle puzzle, Forcing forcing, boolean lowestGrid) {
    this.faces = puzzle.faceCount();
    this.lowestGrid = lowestGrid;
    forcedMoves =
        IntStream.range(0, puzzle.moveCount())
            .filter(move -> forcing.dial(move) != Forcing.FREE)
            .toArray();
    // The forcing dials take the lowest lanes, so that the counts in an outcome are in their moves'
    // order.
    packing = new Packing(puzzle, IntStream.of(forcedMoves).map(forcing::dial).toArray());
    checkedLanes = ~IntStream.of(forcedMoves).map(forcing::dial).mapToLong(packing::lane).sum();
    outcomeOfState = new LinearMap(puzzle, packing, this::outcome);
    freeBits = Integer.SIZE - Integer.numberOfLeadingZeros(faces - 1);
    writer = new AnswerWriter(puzzle, forcing, freeBits, packing.laneBits());

    int[] free = forcing.freeMoves();
    int split = 0;
    while (Math.pow(faces, free.length - split) > MAX_TABLE_SIZE) {
      split++;
    }
    outerOutcomes = outcomes(Arrays.copyOfRange(free, 0, split));
    innerOutcomes = packing.sums(outcomes(Arrays.copyOfRange(free, split, free.length)));
    long[] targets =
        LongStream.of(innerOutcomes).map(sum -> packing.negate(sum) & checkedLanes).toArray();
    innerTargets = new WordTable(targets);
    unique = split == 0 && LongStream.of(targets).distinct().count() == targets.length;
    innerCounts = new long[targets.length];
    innerLengths = new byte[targets.length];
    for (int i = 0; i < targets.length; i++) {
      for (int lane = free.length - 1, digits = i; lane >= split; lane--, digits /= faces) {
        innerCounts[i] |= (long) (digits % faces) << (lane * freeBits);
        innerLengths[i] += (byte) (digits % faces);
      }
    }
  }

  /**
   * This solver, or a quicker one that gives the same answers by superposition. If there are two
   * faces and every board has exactly one answer, that answer is the exclusive or of the answers
   * for the boards on which just one of its dials is unsolved. So the enumeration solves only
   * those, and lookup tables combine them.
   */
  Solver superposed(DialPuzzle puzzle) {
    boolean everyBoardHasOneAnswer = unique && puzzle.moveCount() == puzzle.cells();
    if (faces != 2 || !everyBoardHasOneAnswer) {
      return this;
    }
    // With two faces, a packed board equals its state, packed addition is exclusive or, and an
    // answer has a bit for each move.
    LinearMap movesOfState =
        new LinearMap(
            puzzle,
            new Packing(puzzle),
            state -> {
              Answer answer = new Answer();
              solve(state, answer);
              return answer.bits();
            });
    return (state, answer) -> answer.setBits(movesOfState.apply(state));
  }

  private long[] outcomes(int[] moves) {
    return IntStream.of(moves).mapToLong(move -> outcome(packing.key(move))).toArray();
  }

  private long outcome(long board) {
    long turned = board;
    long counts = 0;
    for (int i = 0; i < forcedMoves.length; i++) {
      int shift = i * packing.laneBits();
      int count = (faces - packing.valueAt(turned, shift)) % faces;
      turned = packing.add(turned, packing.times(packing.key(forcedMoves[i]), count));
      counts |= (long) count << shift;
    }
    return turned | counts;
  }

  @Override
  public void solve(long state, Answer answer) {
    long outcome = outcomeOfState.apply(state);
    if (unique) {
      int entry = innerTargets.last(outcome & checkedLanes);
      if (entry == WordTable.NONE) {
        answer.setImpossible();
      } else {
        writer.write(innerCounts[entry], packing.add(outcome, innerOutcomes[entry]), answer);
      }
      return;
    }
    bestLength = Integer.MAX_VALUE;
    search(0, outcome, 0, 0);
    if (bestLength == Integer.MAX_VALUE) {
      answer.setImpossible();
    } else {
      writer.write(bestFree, bestForced, answer);
    }
  }

  private void search(int outer, long outcome, long counts, int length) {
    if (outer == outerOutcomes.length) {
      scan(outcome, counts, length);
      return;
    }
    for (int count = faces - 1; count >= 0; count--) {
      search(
          outer + 1,
          packing.add(outcome, packing.times(outerOutcomes[outer], count)),
          counts | ((long) count << (outer * freeBits)),
          length + count);
    }
  }

  private void scan(long outcome, long outerCounts, int outerLength) {
    for (int i = innerTargets.last(outcome & checkedLanes);
        i != WordTable.NONE;
        i = innerTargets.before(i)) {
      long solved = packing.add(outcome, innerOutcomes[i]);
      int length = outerLength + innerLengths[i] + packing.sumOfLanes(solved);
      // The last shortest solution is the lowest grid.
      if (length < bestLength || (lowestGrid && length == bestLength)) {
        bestLength = length;
        bestFree = outerCounts | innerCounts[i];
        bestForced = solved;
      }
    }
  }
}
