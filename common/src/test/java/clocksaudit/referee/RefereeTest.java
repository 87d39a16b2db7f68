package clocksaudit.referee;

import static clocksaudit.Fixtures.CLOCKS;
import static clocksaudit.Fixtures.answer;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import clocksaudit.Fixtures;
import clocksaudit.puzzle.Answer;
import clocksaudit.puzzle.Kind;
import clocksaudit.puzzle.Puzzle;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RefereeTest {
  private static final int SAMPLE = Fixtures.state(CLOCKS, "9 9 12 6 6 6 6 3 6");

  @ParameterizedTest
  @CsvSource({
    "4 5 8 9,", "4 5 8, WRONG_ANSWER", "4 5 8 8, WRONG_ANSWER", "'', WRONG_ANSWER",
        "impossible, MISSED_SOLUTION",
    "1 1 1 1 4 5 8 9, NOT_SHORTEST", "4 5 9 8, NOT_LOWEST", "5 4 8 9, NOT_LOWEST",
        "4 5 8 10, MALFORMED", "4 5 8 200, MALFORMED"
  })
  void namesWhatIsWrongWithAnAnswer(String text, Kind kind) {
    assertThat(Fixtures.referee(CLOCKS).judge(SAMPLE, answer(text))).isEqualTo(kind);
  }

  @Test
  void aFaultCountsWhateverWasSaid() {
    Answer answer = answer("");
    answer.setFault(Kind.CRASHED, "");
    assertThat(Fixtures.referee(CLOCKS).judge(0, answer)).isEqualTo(Kind.CRASHED);
  }

  @Test
  void findsTheNaiveAnswerAndAcceptsItOnRandomPuzzles() {
    for (int seed = 0; seed < 300; seed++) {
      Puzzle puzzle = Fixtures.randomPuzzle(seed, 1500, 3000);
      Referee referee = Fixtures.referee(puzzle);
      List<String> naive = Fixtures.naiveAnswers(puzzle);
      assertThat(
              IntStream.range(0, puzzle.states())
                  .mapToObj(state -> referee.rightAnswer(state).text())
                  .toList())
          .as("%s", puzzle)
          .isEqualTo(naive);
      assertThat(
              IntStream.range(0, puzzle.states())
                  .filter(state -> referee.judge(state, answer(naive.get(state))) != null))
          .isEmpty();
    }
  }

  @Test
  void acceptsNoOtherSequenceUnlessAnyShortestWillDo() {
    for (int seed = 0; seed < 60; seed++) {
      Puzzle puzzle = Fixtures.randomPuzzle(seed, 100, 300);
      Referee strict = Fixtures.referee(puzzle);
      Referee lenient = new Referee(puzzle, Fixtures.distances(puzzle), true);
      List<String> naive = Fixtures.naiveAnswers(puzzle);
      SplittableRandom random = new SplittableRandom(seed);
      for (int tried = 0; tried < 300; tried++) {
        IntStream drawn = random.ints(random.nextInt(6), 0, puzzle.moveCount());
        int[] moves = (random.nextBoolean() ? drawn.sorted() : drawn).toArray();
        String text =
            IntStream.of(moves).mapToObj(move -> Integer.toString(move + 1)).collect(joining(" "));
        int solved = stateSolvedBy(puzzle, moves);
        boolean shortest = moves.length == answer(naive.get(solved)).length();
        Kind due =
            text.equals(naive.get(solved)) ? null : shortest ? Kind.NOT_LOWEST : Kind.NOT_SHORTEST;
        assertThat(strict.judge(solved, answer(text))).as("%s on %s", text, puzzle).isEqualTo(due);
        assertThat(lenient.judge(solved, answer(text)))
            .isEqualTo(shortest ? null : Kind.NOT_SHORTEST);
        int other = (solved + random.nextInt(1, puzzle.states())) % puzzle.states();
        assertThat(lenient.judge(other, answer(text))).isEqualTo(Kind.WRONG_ANSWER);
      }
    }
  }

  private static int stateSolvedBy(Puzzle puzzle, int[] moves) {
    return IntStream.range(0, puzzle.dials())
        .map(
            dial ->
                Math.floorMod(
                        -IntStream.of(moves)
                            .filter(move -> puzzle.moves().get(move).contains(dial))
                            .count(),
                        puzzle.faceCount())
                    * puzzle.weight(dial))
        .sum();
  }
}
