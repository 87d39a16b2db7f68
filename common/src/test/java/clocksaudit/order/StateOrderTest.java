package clocksaudit.order;

import static clocksaudit.Fixtures.CLOCKS;
import static clocksaudit.Fixtures.LIGHTS;
import static org.assertj.core.api.Assertions.assertThat;

import clocksaudit.Fixtures;
import clocksaudit.judge.StopLimits;
import clocksaudit.problem.Problem;
import clocksaudit.problem.ProblemFile;
import clocksaudit.problem.Rules;
import clocksaudit.puzzle.DialPuzzle;
import clocksaudit.puzzle.PuzzleFile;
import clocksaudit.referee.Distances;
import clocksaudit.referee.algebra.Algebra;
import clocksaudit.referee.method.DistanceMethod;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StateOrderTest {
  private static long[] states(StateOrder order) {
    long[] states = new long[(int) order.size()];
    long[] block = new long[7];
    for (int from = 0; from < states.length; from += block.length) {
      int count = Math.min(block.length, states.length - from);
      order.fill(from, count, block);
      System.arraycopy(block, 0, states, from, count);
    }
    assertThat(states).isEqualTo(order.states(0, order.size()));
    return states;
  }

  private static long[] sample(Problem problem, long most) {
    return states(
        StateOrder.sampleOrder(new StateSpace(problem), Fixtures.distances(problem), most));
  }

  @Test
  void holdsEveryStateOfTheProblemOnceWithTheEdgesFirst() {
    for (int seed = 0; seed < 200; seed++) {
      Problem problem = Fixtures.randomProblem(seed, 3000, 3000);
      Distances distances = Fixtures.distances(problem);
      Rules rules = problem.rules();
      long[] asked =
          LongStream.range(0, problem.puzzle().states())
              .filter(state -> !(rules.skipsSolved() && distances.of(state) == 0))
              .filter(
                  state ->
                      !(rules.skipsUnsolvable() && distances.of(state) == Distances.UNSOLVABLE))
              .toArray();
      StateSpace space = new StateSpace(problem);
      assertThat(space.total()).isEqualTo(asked.length);
      for (StateOrder order :
          List.of(
              StateOrder.plain(new StateSpace(problem), distances),
              StateOrder.sampleOrder(new StateSpace(problem), distances, StopLimits.UNLIMITED))) {
        long[] states = states(order);
        assertThat(LongStream.of(states).sorted().toArray()).as("seed %s", seed).isEqualTo(asked);
        assertThat(Arrays.copyOf(states, space.edgeCount())).isEqualTo(order.edges());
        assertThat(LongStream.of(order.edges()).filter(state -> distances.of(state) == 1).count())
            .isEqualTo(LongStream.of(asked).filter(state -> distances.of(state) == 1).count());
        long sum = LongStream.of(asked).sum();
        assertThat(List.of(order.addsUpTo(sum), order.addsUpTo(sum + 1)))
            .containsExactly(true, false);
      }
    }
  }

  @Test
  void aSampleIsAStartOfTheOrderAndSoonHasTheTellingStates() {
    Problem clocks = Problem.of(CLOCKS);
    long[] start = sample(clocks, 70);
    assertThat(sample(clocks, 1000)).startsWith(start);
    Distances distances = Fixtures.distances(clocks);
    assertThat(LongStream.of(start).map(distances::of).distinct()).hasSize(28);
    assertThat(start).contains(262_143, 87_381, 174_762, 1, 2, 3, 65_536, 3 * 65_536);
  }

  @Test
  @Tag("large")
  void findsTheFarthestStatesOfLightsOut() {
    for (Map.Entry<String, Integer> farthest :
        Map.of("lights-out-4x4", 7, "lights-out-5x5", 15).entrySet()) {
      Problem problem = Problem.of(PuzzleFile.load(farthest.getKey()));
      Distances distances = Fixtures.distances(problem);
      assertThat(
              LongStream.of(new SpecialStates(new StateSpace(problem), distances).edges())
                  .mapToInt(distances::of))
          .contains(farthest.getValue(), Distances.UNSOLVABLE);
    }
  }

  @Test
  void solvableStatesAreAtLeastHalfOfAnyStartWhileTheyLast() {
    Distances distances = Fixtures.distances(LIGHTS);
    long[] states = sample(Problem.of(LIGHTS), 8192);
    for (int size = 1, solvable = 0; size <= states.length; size++) {
      solvable += distances.of(states[size - 1]) == Distances.UNSOLVABLE ? 0 : 1;
      assertThat(size < 4 || 2 * solvable >= size).as("the first %s", size).isTrue();
    }
    assertThat(
            LongStream.of(states)
                .limit(1000)
                .filter(state -> distances.of(state) == Distances.UNSOLVABLE)
                .count())
        .isGreaterThan(480);
  }

  @Test
  void whereFarStatesAreAnsweredAsImpossibleHalfOfASampleStillHasAnAnswer() {
    Problem problem = ProblemFile.load("acwing-95");
    Distances distances = Algebra.of(problem);
    StateOrder order = StateOrder.sampleOrder(new StateSpace(problem), distances, 40_000);
    for (int size : new int[] {100, 1000, 40_000}) {
      assertThat(
              LongStream.of(order.states(0, size))
                  .filter(state -> distances.of(state) <= 6)
                  .count())
          .isGreaterThanOrEqualTo(size / 2);
    }
    Map<Integer, Long> byDistance =
        LongStream.of(order.states(0, 4000))
            .boxed()
            .collect(Collectors.groupingBy(distances::of, Collectors.counting()));
    assertThat(List.of(4, 5, 6, 10, Distances.UNSOLVABLE))
        .allMatch(distance -> byDistance.get(distance) > 50);
  }

  @Test
  void isEvenOverDialsAndPairsOfDialsAtAnyCut() {
    for (DialPuzzle puzzle : List.of(CLOCKS, LIGHTS, Fixtures.independent(9, 3))) {
      int faces = puzzle.faceCount();
      // The special states are uneven on purpose.
      int special = 100;
      long[] states = sample(Problem.of(puzzle), 6000);
      int[][][] counts = new int[puzzle.cells()][puzzle.cells()][faces * faces];
      for (int size = 1; special + size <= states.length; size++) {
        int[] steps = puzzle.steps(states[special + size - 1]);
        for (int a = 0; a < steps.length; a++) {
          for (int b = 0; b <= a; b++) {
            double due = (double) size / (a == b ? faces : faces * faces);
            int count = ++counts[a][b][steps[a] * faces + steps[b]];
            if (Math.abs(count - due) > 5 * Math.sqrt(due) + 3) {
              throw new AssertionError(
                  "Dials %s and %s are uneven in the first %s".formatted(a, b, size));
            }
          }
        }
      }
      assertThat(IntStream.of(counts[1][0]).min().orElseThrow())
          .isGreaterThan(5000 / faces / faces);
    }
  }

  @ParameterizedTest
  @ValueSource(longs = {1, 2, 5, 1L << 31, (1L << 32) + 1, 4052555153018976267L, 1L << 62})
  void theShuffleIsUndoneAtAnySize(long size) {
    Shuffle shuffle = new Shuffle(size, Shuffle.keyOf(size % 3));
    for (long index : new long[] {0, size / 2, size - 1}) {
      assertThat(shuffle.apply(index)).isBetween(0L, size - 1);
      assertThat(shuffle.invert(shuffle.apply(index))).isEqualTo(index);
    }
  }

  @Test
  void aListedBlockIsNotTakenForARangeByItsEnds() {
    DialPuzzle puzzle = Fixtures.independent(6, 2);
    long[] listed = {20, 50, 22};
    StateOrder order =
        StateOrder.listed(
            new StateSpace(Problem.of(puzzle)),
            Fixtures.distances(puzzle),
            listed,
            StopLimits.UNLIMITED);
    long[] block = new long[3];
    order.fill(order.edges().length, 3, block);
    assertThat(block).isEqualTo(listed);
  }

  @Test
  void aListComesAfterTheEdgesAndRepeatsNone() {
    DialPuzzle puzzle = Fixtures.independent(3, 2);
    assertThat(
            states(
                StateOrder.listed(
                    new StateSpace(Problem.of(puzzle)),
                    Fixtures.distances(puzzle),
                    new long[] {6, 1, 3},
                    StopLimits.UNLIMITED)))
        .containsExactly(0, 1, 2, 4, 7, 6, 3);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "kattis-flipfive",
        "poj-1753",
        "poj-2965",
        "acwing-95",
        "luogu-p1379",
        "usaco-clocks"
      })
  void aBlockHasTheStatesOfItsPositions(String name) {
    Problem problem = ProblemFile.load(name);
    StateSpace space = new StateSpace(problem);
    Distances distances = DistanceMethod.Standard.quickly(problem);
    SplittableRandom random = new SplittableRandom(1);
    for (StateOrder order :
        List.of(
            StateOrder.plain(space, distances),
            StateOrder.sampleOrder(space, distances, Long.MAX_VALUE, false, 5))) {
      for (int trial = 0; trial < 60; trial++) {
        long from = trial < 30 ? 3L * trial : random.nextLong(order.size());
        Range range = new Range(from, Math.min(order.size(), from + random.nextInt(1, 1500)));
        LongStream.Builder inBlocks = LongStream.builder();
        order.forEachBlock(
            range, (block, count) -> Arrays.stream(block, 0, count).forEach(inBlocks));
        assertThat(inBlocks.build().toArray()).isEqualTo(order.states(range.from(), range.to()));
      }
    }
  }
}
