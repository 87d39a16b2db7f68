package clocksaudit.order;

import clocksaudit.problem.Problem;
import clocksaudit.puzzle.Puzzle;
import clocksaudit.referee.Board;
import clocksaudit.referee.Distances;
import clocksaudit.referee.Hash;
import clocksaudit.referee.Numbering;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * The states on which solvers fail most often. They are found by asking for single distances, so
 * they are the same however the distances were made.
 */
public final class SpecialStates {
  private static final int MAX_FARTHEST = 24;
  private static final int CLIMBS = 256;
  private static final int MAX_DRAWN = 1 << 16;

  private final StateSpace space;
  private final Distances distances;
  private final Problem problem;
  private final Puzzle puzzle;
  private final Numbering numbering;
  private final Board board;
  private final long[] farthest;
  private final long far;

  public SpecialStates(StateSpace space, Distances distances) {
    this.space = space;
    this.distances = distances;
    this.problem = space.problem();
    this.puzzle = problem.puzzle();
    this.numbering = space.numbering();
    this.board = Board.of(problem);
    this.farthest = puzzle.movesCommute() ? new long[] {climb()} : scan();
    this.far = farthest[0];
  }

  /** The solved states, those one move away, a far one and any one unsolvable, ascending. */
  public long[] edges() {
    return LongStream.concat(space.nearEdges(), LongStream.of(far))
        .filter(space::isAsked)
        .distinct()
        .sorted()
        .toArray();
  }

  /** A state of each distance, the farthest ones, and those that look almost solved. */
  public long[] varied() {
    LongStream.Builder states = LongStream.builder();
    for (long state = far; distances.of(state) > 0; state = closer(state)) {
      states.add(state);
    }
    LongStream.of(farthest).forEach(states);
    puzzle.simpleStates().forEach(states);
    return states.build().filter(space::isAsked).distinct().toArray();
  }

  /**
   * A shuffled sample of the states within the problem's limit on moves, or none if that limit
   * excludes no state. A shuffle of all states might hardly ever meet one.
   */
  long[] withinReach(long key) {
    int longest = problem.rules().longest();
    if (longest == 0 || longest >= Distances.UNSOLVABLE || longest >= distances.of(far)) {
      return new long[0];
    }
    return space
        .near()
        .random((int) Math.min(MAX_DRAWN, numbering.solvable()), longest, key)
        .distinct()
        .filter(space::isAsked)
        .boxed()
        .sorted(Comparator.comparingLong(state -> Hash.mix(state + key)))
        .mapToLong(Long::longValue)
        .toArray();
  }

  private long closer(long state) {
    board.set(state);
    long[] closer =
        IntStream.range(0, puzzle.moveCount())
            .mapToLong(board::after)
            .filter(next -> distances.of(next) < distances.of(state))
            .toArray();
    return closer[Math.floorMod(Hash.mix(state), closer.length)];
  }

  /**
   * Climbs away from the goals from many starts, and returns the farthest state that it reaches.
   * Where no answers tie, every climb ends at the farthest state of all.
   */
  private long climb() {
    long best = 0;
    for (int climb = 0; climb < CLIMBS; climb++) {
      long number = numbering.solvable() <= CLIMBS ? climb : Hash.mix(climb);
      long state = numbering.state(Math.floorMod(number, numbering.solvable()));
      for (int move = 0; move < puzzle.moveCount(); move++) {
        while (distances.of(board.before(state, move)) > distances.of(state)) {
          state = board.before(state, move);
        }
      }
      best = distances.of(state) > distances.of(best) ? state : best;
    }
    return best;
  }

  /**
   * A few of the farthest states. Any puzzle but dials has a table of distances, so it is quick to
   * look at all.
   */
  private long[] scan() {
    List<Long> found = new ArrayList<>();
    int most = -1;
    for (long state = 0, states = puzzle.states(); state < states; state++) {
      int distance = distances.of(state);
      if (distance >= most && distance != Distances.UNSOLVABLE) {
        if (distance > most) {
          found.clear();
        }
        most = distance;
        if (found.size() < MAX_FARTHEST) {
          found.add(state);
        }
      }
    }
    return found.stream().mapToLong(Long::longValue).toArray();
  }
}
