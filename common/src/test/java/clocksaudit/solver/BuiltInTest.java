package clocksaudit.solver;

import static clocksaudit.Fixtures.CLOCKS;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import clocksaudit.Fixtures;
import clocksaudit.problem.Problem;
import clocksaudit.problem.Rules;
import clocksaudit.puzzle.DialPuzzle;
import clocksaudit.puzzle.PuzzleFile;
import clocksaudit.referee.Hash;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class BuiltInTest {
  @ParameterizedTest
  @CsvSource({
    "9 9 12 6 6 6 6 3 6, 4 5 8 9",
    "12 12 12 12 12 12 12 12 12, ''",
    "9 9 12 9 9 12 12 12 12, 1",
    "3 3 12 3 3 12 12 12 12, 1 1 1",
    "6 9 3 3 3 9 12 12 12, 1 1 2 2 2 4 8 8 8 9",
    "6 12 12 12 12 12 12 12 12, 1 1 2 2 3 3 4 4 5 5 7 7",
    "9 12 9 12 3 12 9 12 9, 1 1 1 2 2 2 3 3 3 4 4 4 5 5 5 6 6 6 7 7 7 8 8 8 9 9 9"
  })
  void everySolverAndTheRefereeGiveTheKnownAnswers(String faces, String known) {
    long state = Fixtures.state(CLOCKS, faces);
    assertThat(BuiltIn.values())
        .allSatisfy(
            builtIn ->
                assertThat(Fixtures.solve(builtIn.solver(Problem.of(CLOCKS)), state))
                    .isEqualTo(known));
    assertThat(Fixtures.referee(CLOCKS).rightAnswer(state).text()).isEqualTo(known);
  }

  @Test
  void everySolverAgreesWithANaiveSearchOnRandomPuzzles() {
    for (int seed = 0; seed < 300; seed++) {
      Problem problem = Fixtures.randomProblem(seed, 1500, 20_000);
      DialPuzzle puzzle = problem.dialPuzzle();
      List<String> naive = Fixtures.naiveAnswers(problem);
      for (BuiltIn builtIn : BuiltIn.values()) {
        Solver solver = builtIn.solver(problem);
        assertThat(
                LongStream.range(0, puzzle.states())
                    .mapToObj(state -> Fixtures.solve(solver, state))
                    .toList())
            .as("%s on %s", builtIn, puzzle)
            .isEqualTo(naive);
      }
    }
  }

  /**
   * Moves that each turn their own dial and some earlier ones give every board exactly one answer.
   */
  @Test
  void superposedAnswersAgreeWithANaiveSearch() {
    for (int seed = 0; seed < 40; seed++) {
      Random random = new Random(Hash.mix(seed));
      int dials = 1 + seed % 10;
      List<List<Integer>> moves = new ArrayList<>();
      for (int dial = 0; dial < dials; dial++) {
        int own = dial;
        moves.add(
            IntStream.rangeClosed(0, own)
                .filter(other -> other == own || random.nextBoolean())
                .boxed()
                .toList());
      }
      Collections.shuffle(moves, random);
      DialPuzzle puzzle = Fixtures.puzzle(dials, 2, moves);
      Solver solver =
          new Enumeration(puzzle, Forcing.byLastMoves(puzzle), false).superposed(puzzle);
      assertThat(solver).isNotInstanceOf(Enumeration.class);
      assertThat(
              LongStream.range(0, puzzle.states()).mapToObj(state -> Fixtures.solve(solver, state)))
          .containsExactlyElementsOf(Fixtures.naiveAnswers(puzzle));
    }
  }

  @Test
  void packsTheWidestBoardOfEveryNumberOfFaces() {
    for (int faces = 2; faces <= 24; faces++) {
      int dials = (int) (30 * Math.log(2) / Math.log(faces) + 1e-9);
      DialPuzzle puzzle = Fixtures.independent(dials, faces);
      long allAtOneStep = puzzle.allAt(1);
      int turns = faces - 1;
      String expected =
          IntStream.rangeClosed(1, dials)
              .mapToObj(move -> (move + " ").repeat(turns))
              .collect(joining())
              .strip();
      assertThat(Fixtures.solve(Fixtures.right(puzzle), allAtOneStep)).isEqualTo(expected);
    }
  }

  @Test
  void theSolverForWideBoardsAgreesToo() {
    for (int seed = 0; seed < 100; seed++) {
      Problem plain = Problem.of(Fixtures.randomPuzzle(seed, 200, 500));
      DialPuzzle puzzle = plain.dialPuzzle();
      boolean grid = seed % 2 == 0;
      Solver solver =
          new DialByDial(
              puzzle, seed % 3 == 0 ? Forcing.none(puzzle) : Forcing.byLastMoves(puzzle), grid);
      assertThat(
              LongStream.range(0, puzzle.states()).mapToObj(state -> Fixtures.solve(solver, state)))
          .containsExactlyElementsOf(
              Fixtures.naiveAnswers(
                  grid ? plain.with(plain.rules().with(Rules.Ties.LOWEST_GRID)) : plain));
    }
  }

  @ParameterizedTest
  @EnumSource
  void repeatedMovesAddNoWork(BuiltIn builtIn) {
    Problem problem = Problem.of(Fixtures.puzzle(1, 24, Collections.nCopies(64, List.of(0))));
    assertThat(builtIn.freeMoves(problem)).isLessThanOrEqualTo(1);
    assertThat(Fixtures.solve(builtIn.solver(problem), 21)).isEqualTo("1 1 1");
  }

  @Test
  void derivesTheFreeMovesFromThePuzzle() {
    assertThat(Forcing.byLastMoves(CLOCKS).freeMoves()).hasSize(3);
    assertThat(Forcing.byLastMoves((DialPuzzle) PuzzleFile.load("lights-out-5x5")).freeMoves())
        .hasSize(5);
  }

  @ParameterizedTest
  @EnumSource(names = {"BRUTE_FORCE", "DEEPENING"})
  void triesNoMoreThanTwoToThe46Candidates(BuiltIn builtIn) {
    assertThat(builtIn.mostStates(Problem.of(PuzzleFile.load("lights-out-5x5"))))
        .isEqualTo(1 << 21);
  }
}
