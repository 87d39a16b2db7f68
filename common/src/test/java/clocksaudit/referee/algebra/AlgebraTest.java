package clocksaudit.referee.algebra;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import clocksaudit.Fixtures;
import clocksaudit.judge.StopLimits;
import clocksaudit.order.Slice;
import clocksaudit.order.StateOrder;
import clocksaudit.order.StateSpace;
import clocksaudit.problem.Problem;
import clocksaudit.puzzle.DialPuzzle;
import clocksaudit.puzzle.PuzzleFile;
import clocksaudit.referee.Distances;
import clocksaudit.referee.Numbering;
import clocksaudit.referee.Referee;
import clocksaudit.referee.method.DistanceMethod;
import clocksaudit.tally.Mismatch;
import clocksaudit.tally.Tally;
import clocksaudit.text.UnfinishedException;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class AlgebraTest {
  @Test
  void agreesWithBfsOnEveryStateOfRandomProblems() throws Exception {
    Set<Integer> faces = new HashSet<>();
    for (int seed = 0; seed < 400; seed++) {
      Problem problem = Fixtures.randomProblem(seed, 3000, 20_000);
      faces.add(problem.dialPuzzle().faceCount());
      Distances table = Fixtures.distances(problem);
      Distances algebra = Algebra.of(problem);
      algebra.certify(problem, 0, algebra.parts());
      assertThat(algebra.solvableStates()).as("seed %s", seed).isEqualTo(table.solvableStates());
      Referee byTable = new Referee(problem, table);
      Referee byAlgebra = new Referee(problem, algebra);
      assertThat(
              LongStream.range(0, problem.dialPuzzle().states())
                  .filter(
                      state ->
                          algebra.of(state) != table.of(state)
                              || !byAlgebra
                                  .rightAnswer(state)
                                  .text()
                                  .equals(byTable.rightAnswer(state).text())))
          .as("seed %s", seed)
          .isEmpty();
      assertThat(
              StateOrder.sampleOrder(new StateSpace(problem), algebra, 200)
                  .states(0, Math.min(200, new StateSpace(problem).total())))
          .isEqualTo(
              StateOrder.sampleOrder(new StateSpace(problem), table, 200)
                  .states(0, Math.min(200, new StateSpace(problem).total())));
    }
    assertThat(faces).hasSize(23);
  }

  @Test
  void anyOneErrorInAnyMatrixFailsTheCertificate() {
    for (int seed = 0; seed < 60; seed++) {
      Problem problem = Fixtures.randomProblem(seed, 3000, 3000);
      Algebra algebra = Algebra.of(problem);
      assertThat(algebra.parts()).as("parts for the executors to check").isOne();
      Diagonal form = algebra.form();
      for (int[][] matrix :
          List.of(form.d(), form.u(), form.uInverse(), form.v(), form.vInverse())) {
        for (int[] row : matrix) {
          for (int column = 0; column < row.length; column++) {
            int right = row[column];
            row[column] = (right + 1 + seed % (form.modulus() - 1)) % form.modulus();
            assertThatThrownBy(() -> algebra.certify(problem, 0, 1))
                .isInstanceOf(UnfinishedException.class);
            row[column] = right;
          }
        }
      }
    }
  }

  @Test
  void aFormThatIsNotDiagonalOrIsForOtherGoalsFailsTheCertificate() {
    Problem problem = Problem.of(Fixtures.puzzle(2, 3, List.of(List.of(0, 1), List.of(1))));
    int[][] same = {{1, 0}, {0, 1}};
    assertThatThrownBy(
            () ->
                new Algebra(
                        new Diagonal(3, new int[][] {{1, 0}, {1, 1}}, same, same, same, same), 1)
                    .certify(problem, 0, 1))
        .hasMessageContaining("not diagonal");
    assertThatThrownBy(() -> new Algebra(Algebra.of(problem).form(), 3).certify(problem, 0, 1))
        .hasMessageContaining("not for this problem");
  }

  @ParameterizedTest
  @CsvSource({
    "clocks, 1",
    "lights-out-4x4, 16",
    "lights-out-5x5, 4",
    "lights-out-5x6, 1",
    "lights-out-6x6, 1",
    "lights-out-7x7, 1"
  })
  void findsTheKnownKernels(String puzzle, int size) {
    assertThat(Algebra.of(Problem.of(PuzzleFile.load(puzzle))).kernelSize()).isEqualTo(size);
  }

  @Test
  void theWidestBoardOfEveryNumberOfFacesIsSolvedAndJudged() throws Exception {
    for (int faces = 2; faces <= 24; faces++) {
      int dials = (int) (62 * Math.log(2) / Math.log(faces) + 1e-9);
      // Each move turns its dial and the next, so every state has one solution.
      DialPuzzle puzzle =
          Fixtures.puzzle(
              dials,
              faces,
              IntStream.range(0, dials)
                  .mapToObj(dial -> dial == 0 ? List.of(0) : List.of(dial - 1, dial))
                  .toList());
      Problem problem = Problem.of(puzzle);
      Distances algebra = Algebra.of(problem);
      algebra.certify(problem, 0, 1);
      StateOrder order = StateOrder.sampleOrder(new StateSpace(problem), algebra, 1000);
      Fixtures.Outcome outcome = new Fixtures.Outcome();
      long last = puzzle.states() - 1;
      Tally tally =
          Fixtures.judge(
              Fixtures.score(new Referee(problem, algebra), order, StopLimits.NONE, outcome),
              new Slice(0, 0, 1000),
              Fixtures.saying(puzzle, state -> state == last, "1"));
      assertThat(outcome.mismatches)
          .as("%s faces", faces)
          .extracting(Mismatch::state)
          .containsExactly(last);
      assertThat(outcome.answered).hasSize(1000).doesNotHaveDuplicates();
      assertThat(tally.lengths()).hasSize(dials * (faces - 1) + 1);
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {31, 32, 33, 62})
  void numbersCountsAndSumsHoldPastThirtyTwoBits(int dials) {
    Problem problem = Problem.of(Fixtures.independent(dials, 2));
    Distances algebra = Algebra.of(problem);
    long states = 1L << dials;
    assertThat(List.of(algebra.solvableStates(), (long) algebra.of(states - 1)))
        .containsExactly(states, (long) dials);
    StateOrder order = StateOrder.plain(new StateSpace(problem), algebra);
    assertThat(List.of(order.size(), order.at(states - 1))).containsExactly(states, states - 2);
    BigInteger sum =
        BigInteger.valueOf(states).multiply(BigInteger.valueOf(states - 1)).shiftRight(1);
    assertThat(new StateSpace(problem).numbering().sumOfSolvable()).isEqualTo(sum.longValue());
  }

  @Test
  void numbersEveryStateOnceWhereSeveralCoordinatesMustBeEven() {
    // Each triangle of moves turns its dials an even number of steps in all, and no move turns the
    // last dial.
    Problem problem =
        Problem.of(
            Fixtures.puzzle(
                7,
                4,
                List.of(
                    List.of(0, 1),
                    List.of(1, 2),
                    List.of(0, 2),
                    List.of(3, 4),
                    List.of(4, 5),
                    List.of(3, 5))));
    Numbering numbering = new StateSpace(problem).numbering();
    Distances table = Fixtures.distances(problem);
    assertThat(numbering.solvable()).isEqualTo(32 * 32);
    assertThat(
            LongStream.range(0, problem.dialPuzzle().states())
                .filter(
                    number ->
                        numbering.number(numbering.state(number)) != number
                            || (table.of(numbering.state(number)) == Distances.UNSOLVABLE)
                                == (number < 32 * 32)))
        .isEmpty();
    assertThat(numbering.sumOfSolvable())
        .isEqualTo(LongStream.range(0, 32 * 32).map(numbering::state).sum());
  }

  @Test
  void onlyATableNeedsMemoryAndTheDriverNeedsMost() {
    DialPuzzle puzzle = (DialPuzzle) PuzzleFile.load("lights-out-5x6");
    assertThat(
            List.of(
                DistanceMethod.Standard.ALGEBRA.bytes(puzzle, true),
                DistanceMethod.Standard.BFS.bytes(puzzle, false),
                DistanceMethod.Standard.BFS.bytes(puzzle, true)))
        .map(bytes -> bytes >> 20)
        .containsExactly(0L, 3072L, 3328L);
  }

  @Test
  void theDefaultIsBfsForSmallPuzzlesAndForKernelsTooLargeForAlgebra() {
    assertThat(DistanceMethod.Standard.of(Problem.of(Fixtures.independent(26, 2))))
        .isEqualTo(DistanceMethod.Standard.BFS);
    assertThat(DistanceMethod.Standard.of(Problem.of(Fixtures.independent(27, 2))))
        .isEqualTo(DistanceMethod.Standard.ALGEBRA);
    for (int extra : new int[] {16, 17}) {
      List<List<Integer>> moves = new ArrayList<>(Fixtures.independent(30, 2).moves());
      IntStream.range(0, extra).forEach(dial -> moves.add(List.of(dial, dial + 1)));
      assertThat(DistanceMethod.Standard.of(Problem.of(Fixtures.puzzle(30, 2, moves))))
          .isEqualTo(extra == 16 ? DistanceMethod.Standard.ALGEBRA : DistanceMethod.Standard.BFS);
    }
  }
}
