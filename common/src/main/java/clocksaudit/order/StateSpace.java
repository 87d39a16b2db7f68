package clocksaudit.order;

import clocksaudit.problem.Problem;
import clocksaudit.problem.Rules;
import clocksaudit.puzzle.Puzzle;
import clocksaudit.referee.Board;
import clocksaudit.referee.Distances;
import clocksaudit.referee.Hash;
import clocksaudit.referee.algebra.Numbering;
import java.util.Arrays;
import java.util.Comparator;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * The states on which solvers fail most often. They are found by asking for single distances, so
 * they are the same however the distances were made.
 */
public final class StateSpace {
  private static final int CLIMBS = 256;
  private static final int MOST_STEPS_WALKED = 1 << 16;

  private final Problem problem;
  private final Puzzle puzzle;
  private final Numbering numbering;
  private final Board board;

  public StateSpace(Problem problem) {
    this.problem = problem;
    this.puzzle = problem.puzzle();
    this.numbering = new Numbering(problem);
    this.board = Board.of(puzzle);
  }

  public Numbering numbering() {
    return numbering;
  }

  /** How many states the problem has: all that it does not skip. */
  public long total() {
    Rules rules = problem.rules();
    return (rules.skipsUnsolvable() ? numbering.solvable() : puzzle.states())
        - (rules.skipsSolved() ? problem.goals().length : 0);
  }

  public boolean isAsked(long state) {
    Rules rules = problem.rules();
    return !(rules.skipsUnsolvable() && numbering.number(state) >= numbering.solvable())
        && !(rules.skipsSolved() && Arrays.binarySearch(problem.goals(), state) >= 0);
  }

  /** How many {@link #edges} there are, which is known before any distance is. */
  public int edgeCount() {
    boolean hasFarther = numbering.solvable() > withinOneMove().count();
    return (int) nearEdges().count() + (hasFarther ? 1 : 0);
  }

  /** The solved states, those one move away, a far one and any one unsolvable, ascending. */
  public long[] edges(Distances distances) {
    return LongStream.concat(nearEdges(), LongStream.of(far(distances)))
        .filter(this::isAsked)
        .distinct()
        .sorted()
        .toArray();
  }

  /** A state that the first move solves. */
  public long oneMoveAway() {
    return before(0, 0);
  }

  private LongStream nearEdges() {
    LongStream unsolvable =
        IntStream.range(0, puzzle.dials())
            .mapToLong(puzzle::weight)
            .filter(state -> numbering.number(state) >= numbering.solvable())
            .min()
            .stream();
    return LongStream.concat(withinOneMove(), unsolvable).filter(this::isAsked);
  }

  private LongStream withinOneMove() {
    return LongStream.of(problem.goals())
        .flatMap(
            goal ->
                LongStream.concat(
                    LongStream.of(goal), moves().mapToLong(move -> before(goal, move))))
        .distinct();
  }

  /**
   * A state of each distance, the boards of one face, and those with one dial off the first goal.
   */
  public long[] special(Distances distances) {
    LongStream.Builder states = LongStream.builder();
    for (long state = far(distances); distances.of(state) > 0; state = closer(state, distances)) {
      states.add(state);
    }
    IntStream.range(0, puzzle.faceCount()).mapToLong(puzzle::allAt).forEach(states);
    for (int steps = 1; steps < puzzle.faceCount(); steps++) {
      for (int dial = 0; dial < puzzle.dials(); dial++) {
        states.add(steps * puzzle.weight(dial));
      }
    }
    return states.build().filter(this::isAsked).distinct().toArray();
  }

  /**
   * If the problem answers far states as impossible, many of the states that it does not, shuffled.
   * A shuffle of all states might hardly ever meet one, so they come from walks away from the
   * goals.
   */
  public long[] withinReach(Distances distances) {
    int longest = problem.rules().longest();
    if (longest == 0
        || longest >= Distances.UNSOLVABLE
        || longest >= distances.of(far(distances))) {
      return new long[0];
    }
    long[] goals = problem.goals();
    long[] walked = new long[(int) Math.min(MOST_STEPS_WALKED, numbering.solvable())];
    for (int step = 0; step < walked.length; step++) {
      long from = step % longest == 0 ? goals[step / longest % goals.length] : walked[step - 1];
      walked[step] = before(from, Math.floorMod(Hash.mix(step), puzzle.moveCount()));
    }
    return LongStream.of(walked)
        .distinct()
        .filter(this::isAsked)
        .boxed()
        .sorted(Comparator.comparingLong(Hash::mix))
        .mapToLong(Long::longValue)
        .toArray();
  }

  private long closer(long state, Distances distances) {
    board.set(state);
    long[] closer =
        moves()
            .mapToLong(board::after)
            .filter(next -> distances.of(next) < distances.of(state))
            .toArray();
    return closer[Math.floorMod(Hash.mix(state), closer.length)];
  }

  /**
   * The farthest end of some climbs away from the goals. Where no answers tie, every climb ends at
   * the farthest state of all.
   */
  private long far(Distances distances) {
    long far = 0;
    for (int climb = 0; climb < CLIMBS; climb++) {
      long number = numbering.solvable() <= CLIMBS ? climb : Hash.mix(climb);
      long state = numbering.state(Math.floorMod(number, numbering.solvable()));
      for (int move = 0; move < puzzle.moveCount(); move++) {
        while (distances.of(before(state, move)) > distances.of(state)) {
          state = before(state, move);
        }
      }
      far = distances.of(state) > distances.of(far) ? state : far;
    }
    return far;
  }

  /** The state from which the move leads to this one. */
  private long before(long state, int move) {
    board.set(state);
    for (int time = 1; time < puzzle.faceCount(); time++) {
      board.play(move);
    }
    return board.state();
  }

  private IntStream moves() {
    return IntStream.range(0, puzzle.moveCount());
  }
}
