package clocksaudit.order;

import clocksaudit.problem.Problem;
import clocksaudit.referee.Distances;
import clocksaudit.referee.Numbering;
import java.io.Serializable;
import java.util.Arrays;
import java.util.Comparator;
import java.util.function.LongPredicate;
import java.util.function.ObjIntConsumer;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The states to judge, each at a position. The edge states come first. Then two series take turns
 * for as long as both last, so that the states of the first are at least half of any prefix.
 */
public final class StateOrder implements Serializable {
  private static final int BLOCK = 1024;

  private final long[] edges;

  /** The edge states and any other special states, ascending. */
  private final long[] chosen;

  private final Series first;
  private final Series second;
  private final long size;

  /** What the states add up to, modulo 2^64, if they are all that the problem has. */
  private final @Nullable Long sum;

  /**
   * Some listed states, then those of a range of numbers.
   *
   * @param numbering gives the state of a number, or is null if that is the number itself
   * @param leftOut the places in the range, after any shuffle, of states that come elsewhere or
   *     never
   */
  @SuppressWarnings("ArrayRecordComponent") // It is never compared, and may list millions.
  private record Series(
      long[] listed,
      long from,
      long to,
      @Nullable Numbering numbering,
      @Nullable Shuffle shuffle,
      long[] leftOut)
      implements Serializable {
    static Series of(long... listed) {
      return new Series(listed, 0, 0, null, null, new long[0]);
    }

    long size() {
      return listed.length + to - from - leftOut.length;
    }

    long at(long index) {
      if (index < listed.length) {
        return listed[(int) index];
      }
      long rank = index - listed.length;
      long place = rank + leftOutBefore(rank);
      return stateOf(shuffle == null ? place : shuffle.apply(place));
    }

    /** The same for this many in a row, which must be past the listed states. */
    void fill(long index, int count, long[] states) {
      long rank = index - listed.length;
      int next = leftOutBefore(rank);
      long place = rank + next;
      for (int i = 0; i < count; next++, place++) {
        long untilLeftOut = next < leftOut.length ? leftOut[next] - place : count;
        for (int end = (int) Math.min(count, i + untilLeftOut); i < end; i++) {
          states[i] = place++;
        }
      }
      if (shuffle != null) {
        shuffle.applyToAll(states, count);
      }
      if (from != 0 || numbering != null) {
        for (int i = 0; i < count; i++) {
          states[i] = stateOf(states[i]);
        }
      }
    }

    /** How many places are left out before the one that has this rank among the others. */
    private int leftOutBefore(long rank) {
      int below = 0;
      for (int above = leftOut.length; below < above; ) {
        int middle = (below + above) >>> 1;
        if (leftOut[middle] - middle <= rank) {
          below = middle + 1;
        } else {
          above = middle;
        }
      }
      return below;
    }

    private long stateOf(long place) {
      return numbering == null ? from + place : numbering.state(from + place);
    }
  }

  private StateOrder(
      long[] edges, long[] chosen, Series first, Series second, long most, @Nullable Long sum) {
    long all = edges.length + first.size() + second.size();
    this.edges = edges;
    this.chosen = chosen;
    this.first = first;
    this.second = second;
    this.size = Math.min(all, most);
    this.sum = size == all ? sum : null;
  }

  /** Every state, in the order that costs least. */
  public static StateOrder plain(StateSpace space, Distances distances) {
    Problem problem = space.problem();
    long[] edges = new SpecialStates(space, distances).edges();
    Numbering numbering = problem.rules().skipsUnsolvable() ? space.numbering() : null;
    long to = numbering == null ? problem.puzzle().states() : numbering.solvable();
    long[] leftOut =
        LongStream.concat(LongStream.of(edges), LongStream.of(space.skippedGoals()))
            .map(state -> numbering == null ? state : numbering.number(state))
            .distinct()
            .sorted()
            .toArray();
    Series rest = new Series(new long[0], 0, to, numbering, null, leftOut);
    return new StateOrder(edges, edges, rest, Series.of(), Long.MAX_VALUE, sum(problem, space));
  }

  /**
   * The order of a sample, which is any prefix of it. It alternates states that have a solution
   * with states that have none. Each group starts with its {@link SpecialStates special} states,
   * and the rest are shuffled.
   */
  public static StateOrder sampleOrder(StateSpace space, Distances distances, long most) {
    return sampleOrder(space, distances, most, false, 0);
  }

  /**
   * The same. If the simplest come first, the special states are sorted by distance, so that a
   * simple failure is met early. The seed chooses the shuffle.
   */
  public static StateOrder sampleOrder(
      StateSpace space, Distances distances, long most, boolean simplestFirst, long seed) {
    Problem problem = space.problem();
    SpecialStates found = new SpecialStates(space, distances);
    Numbering numbering = space.numbering();
    long[] edges = found.edges();
    long[] varied = found.varied();
    long key = Shuffle.keyOf(seed);
    long[] near = found.withinReach(key);
    long[] special =
        without(
            edges,
            LongStream.concat(
                    LongStream.of(varied)
                        .boxed()
                        .sorted(
                            Comparator.comparingInt(
                                state -> simplestFirst ? distances.of(state) : 0))
                        .mapToLong(Long::longValue),
                    LongStream.of(near))
                .distinct()
                .toArray());
    long[] taken =
        Stream.of(edges, special, space.skippedGoals())
            .flatMapToLong(LongStream::of)
            .distinct()
            .toArray();
    long end = problem.rules().skipsUnsolvable() ? numbering.solvable() : problem.puzzle().states();
    // If the problem limits the number of moves, only the listed states are known to be within the
    // limit.
    long split = near.length == 0 ? numbering.solvable() : 0;
    int longest = Math.min(problem.rules().longest(), Distances.UNSOLVABLE - 1);
    LongPredicate hasAnswer = state -> distances.of(state) <= longest;
    return new StateOrder(
        edges,
        LongStream.concat(LongStream.of(edges), LongStream.of(varied))
            .sorted()
            .distinct()
            .toArray(),
        shuffled(numbering, 0, split, key, LongStream.of(special).filter(hasAnswer), taken),
        shuffled(
            numbering, split, end, key, LongStream.of(special).filter(hasAnswer.negate()), taken),
        most,
        most < space.total() ? null : sum(problem, space));
  }

  /** Just these states, which need not differ. */
  public static StateOrder of(long... states) {
    return new StateOrder(
        new long[0], new long[0], Series.of(states), Series.of(), states.length, null);
  }

  /** The edge states, then these. */
  public static StateOrder listed(StateSpace space, Distances distances, long[] states, long most) {
    long[] edges = new SpecialStates(space, distances).edges();
    return new StateOrder(edges, edges, Series.of(without(edges, states)), Series.of(), most, null);
  }

  private static long[] without(long[] edges, long[] states) {
    return LongStream.of(states).filter(state -> Arrays.binarySearch(edges, state) < 0).toArray();
  }

  private static Series shuffled(
      Numbering numbering, long from, long to, long key, LongStream listed, long[] taken) {
    Shuffle shuffle = new Shuffle(to - from, key);
    long[] leftOut =
        LongStream.of(taken)
            .map(numbering::number)
            .filter(number -> number >= from && number < to)
            .map(number -> shuffle.invert(number - from))
            .sorted()
            .toArray();
    return new Series(listed.toArray(), from, to, numbering, shuffle, leftOut);
  }

  private static long sum(Problem problem, StateSpace space) {
    long states = problem.puzzle().states();
    long all = states % 2 == 0 ? states / 2 * (states - 1) : (states - 1) / 2 * states;
    return (problem.rules().skipsUnsolvable() ? space.numbering().sumOfSolvable() : all)
        - LongStream.of(space.skippedGoals()).sum();
  }

  public long size() {
    return size;
  }

  public long[] edges() {
    return edges.clone();
  }

  /** Whether a state was chosen because solvers often fail on it, and not drawn at random. */
  public boolean isChosen(long state) {
    return Arrays.binarySearch(chosen, state) >= 0;
  }

  /** The positions of the chosen states. Each series starts with its share of them. */
  public LongStream chosenPositions() {
    return LongStream.range(0, Math.min(size, 2L * chosen.length))
        .filter(position -> isChosen(at(position)));
  }

  /**
   * Whether all the states, judged once each, could add up to this. For a sample, any sum could.
   */
  public boolean addsUpTo(long sumOfStates) {
    return sum == null || sum == sumOfStates;
  }

  public long at(long position) {
    if (position < edges.length) {
      return edges[(int) position];
    }
    long index = position - edges.length;
    long turns = Math.min(first.size(), second.size());
    if (index < 2 * turns) {
      return (index % 2 == 0 ? first : second).at(index / 2);
    }
    return (first.size() > turns ? first : second).at(index - turns);
  }

  /** Writes the states at this many positions to the start of the array. */
  public void fill(long from, int count, long[] states) {
    Series longer = first.size() > second.size() ? first : second;
    long turns = Math.min(first.size(), second.size());
    long index = from - edges.length - turns;
    if (index >= Math.max(turns, longer.listed().length)) {
      longer.fill(index, count, states);
    } else {
      for (int i = 0; i < count; i++) {
        states[i] = at(from + i);
      }
    }
  }

  /** Hands over the states of a range, a block at a time. The array is reused. */
  public void forEachBlock(Range positions, ObjIntConsumer<long[]> action) {
    long[] block = new long[BLOCK];
    for (long from = positions.from(); from < positions.to(); from += BLOCK) {
      int count = (int) Math.min(BLOCK, positions.to() - from);
      fill(from, count, block);
      action.accept(block, count);
    }
  }

  public long[] states(long from, long to) {
    return LongStream.range(from, to).map(this::at).toArray();
  }
}
