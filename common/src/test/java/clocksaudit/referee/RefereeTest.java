package clocksaudit.referee;

import static clocksaudit.Fixtures.CLOCKS;
import static clocksaudit.Fixtures.LIGHTS;
import static clocksaudit.Fixtures.answer;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import clocksaudit.Fixtures;
import clocksaudit.problem.Problem;
import clocksaudit.problem.ProblemFile;
import clocksaudit.problem.Rules;
import clocksaudit.puzzle.Answer;
import clocksaudit.puzzle.DialPuzzle;
import clocksaudit.puzzle.MismatchKind;
import clocksaudit.referee.algebra.Algebra;
import clocksaudit.referee.bfs.DistanceTable;
import clocksaudit.text.UnfinishedException;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RefereeTest {
  private static final long SAMPLE = Fixtures.state(CLOCKS, "9 9 12 6 6 6 6 3 6");

  @ParameterizedTest
  @CsvSource({
    "4 5 8 9,", "4 5 8, WRONG_ANSWER", "4 5 8 8, WRONG_ANSWER", "'', WRONG_ANSWER",
        "impossible, MISSED_SOLUTION",
    "1 1 1 1 4 5 8 9, NOT_SHORTEST", "4 5 9 8, NOT_LOWEST", "5 4 8 9, NOT_LOWEST",
        "4 5 8 10, MALFORMED", "4 5 8 200, MALFORMED"
  })
  void namesWhatIsWrongWithAnAnswer(String text, MismatchKind kind) {
    assertThat(Fixtures.judge(Fixtures.referee(CLOCKS), SAMPLE, answer(text))).isEqualTo(kind);
  }

  @ParameterizedTest
  @CsvSource({"0,", "1, WRONG_ANSWER", "16, MALFORMED", "17, MALFORMED", "63, MALFORMED"})
  void movesGivenAsBitsMustBeThePuzzlesOwn(int extraMove, MismatchKind kind) {
    Answer answer = new Answer();
    answer.setBits(1 | 1L << extraMove);
    assertThat(Fixtures.judge(Fixtures.referee(LIGHTS), LIGHTS.key(0), answer)).isEqualTo(kind);
  }

  @Test
  void theRightOutputOfARunNumbersItsCasesFromOne() {
    Problem problem = ProblemFile.load("poj-1222");
    String grid = "0 0 0 0 0 0\n".repeat(5);
    assertThat(new Referee(problem, Algebra.of(problem)).rightOutput(new long[] {0, 0}))
        .isEqualTo("PUZZLE #1\n" + grid + "PUZZLE #2\n" + grid);
  }

  @Test
  void aFaultCountsWhateverWasSaid() {
    Answer answer = answer("");
    answer.setFault(MismatchKind.CRASHED, "");
    assertThat(Fixtures.judge(Fixtures.referee(CLOCKS), 0, answer)).isEqualTo(MismatchKind.CRASHED);
  }

  @Test
  void findsTheNaiveAnswerAndAcceptsItOnRandomPuzzles() {
    for (int seed = 0; seed < 300; seed++) {
      Problem problem = Fixtures.randomProblem(seed, 1500, 3000);
      DialPuzzle puzzle = problem.dialPuzzle();
      Referee referee = Fixtures.referee(problem);
      List<String> naive = Fixtures.naiveAnswers(problem);
      assertThat(
              IntStream.range(0, (int) puzzle.states())
                  .mapToObj(state -> referee.rightAnswer(state).text())
                  .toList())
          .as("%s", puzzle)
          .isEqualTo(naive);
      assertThat(
              IntStream.range(0, (int) puzzle.states())
                  .filter(
                      state -> Fixtures.judge(referee, state, answer(naive.get(state))) != null))
          .isEmpty();
    }
  }

  @ParameterizedTest
  @CsvSource({
    "4, false,",
    "3, false, WRONG_COUNT",
    "5, false, WRONG_COUNT",
    "4, true,",
    "5, true, WRONG_COUNT"
  })
  void aCountMustBeTheDistance(int count, boolean withMoves, MismatchKind kind) {
    Answer answer = answer("4 5 8 9");
    if (withMoves) {
      answer.setCount(count);
    } else {
      answer.setCountOnly(count);
    }
    assertThat(Fixtures.judge(Fixtures.referee(CLOCKS), SAMPLE, answer)).isEqualTo(kind);
  }

  @Test
  void noCountIsRightForAnUnsolvableState() {
    Answer answer = new Answer();
    answer.setCountOnly(Distances.UNSOLVABLE);
    assertThat(Fixtures.judge(Fixtures.referee(LIGHTS), 1, answer))
        .isEqualTo(MismatchKind.WRONG_COUNT);
  }

  @Test
  void acceptsNoOtherSequenceUnderAnyRules() {
    for (int seed = 0; seed < 200; seed++) {
      Problem problem = Fixtures.randomProblem(seed, 100, 300);
      DialPuzzle puzzle = problem.dialPuzzle();
      Referee referee = Fixtures.referee(problem);
      List<String> naive = Fixtures.naiveAnswers(problem);
      int goals = problem.goals().length;
      SplittableRandom random = new SplittableRandom(seed);
      for (int tried = 0; tried < 300; tried++) {
        IntStream drawn = random.ints(random.nextInt(6), 0, puzzle.moveCount());
        int[] moves = (random.nextBoolean() ? drawn.sorted() : drawn).toArray();
        String text =
            IntStream.of(moves).mapToObj(move -> Integer.toString(move + 1)).collect(joining(" "));
        List<Long> solved =
            IntStream.range(0, goals).mapToObj(goal -> stateSolvedBy(puzzle, moves, goal)).toList();
        long state =
            random.nextInt(4) == 0
                ? random.nextLong(puzzle.states())
                : solved.get(random.nextInt(goals));
        String right = naive.get((int) state);
        MismatchKind due;
        if (!solved.contains(state) || right.equals("impossible")) {
          due = MismatchKind.WRONG_ANSWER;
        } else if (moves.length > answer(right).length()) {
          due = MismatchKind.NOT_SHORTEST;
        } else {
          due =
              text.equals(right) || problem.rules().ties() == Rules.Ties.ANY
                  ? null
                  : MismatchKind.NOT_LOWEST;
        }
        assertThat(Fixtures.judge(referee, state, answer(text)))
            .as("%s on %s", text, problem)
            .isEqualTo(due);
      }
    }
  }

  private static long stateSolvedBy(DialPuzzle puzzle, int[] moves, int goal) {
    return puzzle.state(
        IntStream.range(0, puzzle.cells())
            .map(
                dial ->
                    Math.floorMod(
                        goal
                            - IntStream.of(moves)
                                .filter(move -> puzzle.moves().get(move).contains(dial))
                                .count(),
                        puzzle.faceCount()))
            .toArray());
  }

  @ParameterizedTest
  @ValueSource(ints = {2, DistanceTable.NONE})
  void anAnswerThatBeatsTheDistanceRefutesTheReferee(int claimed) {
    DialPuzzle puzzle = Fixtures.independent(1, 2);
    Referee misled =
        new Referee(Problem.of(puzzle), new DistanceTable(puzzle, new byte[] {0, (byte) claimed}));
    assertThatThrownBy(() -> Fixtures.judge(misled, 1, Fixtures.answer("1")))
        .isInstanceOf(UnfinishedException.class)
        .hasMessageContaining("fewer moves than the referee");
  }
}
