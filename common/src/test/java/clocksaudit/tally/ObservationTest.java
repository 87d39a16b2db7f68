package clocksaudit.tally;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import clocksaudit.Fixtures;
import clocksaudit.problem.Problem;
import clocksaudit.problem.ProblemFile;
import clocksaudit.puzzle.Answer;
import clocksaudit.puzzle.MismatchKind;
import clocksaudit.referee.Referee;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class ObservationTest {
  private static final Referee CLOCKS = Fixtures.referee(Fixtures.CLOCKS);

  /** Its right answer is 4 5 8 9. */
  private static final long SAMPLE = Fixtures.state(Fixtures.CLOCKS, "9 9 12 6 6 6 6 3 6");

  private static Mismatch mismatch(
      Referee referee, long state, MismatchKind kind, String output, String cause) {
    Answer answer = Answer.ofFault(kind, output, "");
    answer.setCause(cause);
    return Mismatch.of(referee, state, kind, answer);
  }

  /** All but the observation of the output itself, which always holds. */
  private static List<String> observed(
      Referee referee, long state, MismatchKind kind, String output) {
    return Observation.of(referee, mismatch(referee, state, kind, output, null)).stream()
        .filter(observation -> observation.type() != Observation.Type.OUTPUT)
        .map(observation -> (observation.type() + " " + observation.text().strip()).strip())
        .distinct()
        .toList();
  }

  static Stream<Arguments> outputs() {
    return Stream.of(
        arguments(MismatchKind.CRASHED, "4 5 8 9", List.of("RIGHT_ANSWER")),
        arguments(MismatchKind.CRASHED, "4 5", List.of()),
        arguments(MismatchKind.MALFORMED, "moves: 4 5 8 9", List.of("TEXT_BEFORE moves:")),
        arguments(MismatchKind.MALFORMED, "moves: 4 5 8", List.of()),
        arguments(MismatchKind.MALFORMED, "4 5 8 9 done", List.of("TEXT_AFTER done")),
        arguments(MismatchKind.MALFORMED, "4\0 5 8 9", List.of("NUL_BYTES")),
        arguments(MismatchKind.MALFORMED, "4\0 5 8", List.of()),
        arguments(MismatchKind.MALFORMED, "\uFFFD\uFFFD4\0 \0005\0 \08\0 \09\0", List.of("UTF_16")),
        arguments(MismatchKind.WRONG_ANSWER, "1 4 5 8 9", List.of()),
        arguments(MismatchKind.NOT_SHORTEST, "1 1 1 1 4 5 8 9", List.of("OFF_BY 4")),
        arguments(MismatchKind.NOT_LOWEST, "9 8 5 4", List.of("REORDERED")));
  }

  @ParameterizedTest
  @MethodSource("outputs")
  void anOutputGetsJustTheObservationsThatHold(
      MismatchKind kind, String output, List<String> expected) {
    assertThat(observed(CLOCKS, SAMPLE, kind, output)).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource({"dr,", "ul, REVERSED DIRECTIONS", "rd, REVERSED ORDER", "lu, REVERSED BOTH", "dd,"})
  void aPathThatIsWrittenBackwardsIsRecognised(String path, String expected) {
    Problem problem = ProblemFile.load("poj-1077");
    long state = problem.puzzle().state(new int[] {0, 1, 2, 3, 8, 5, 6, 4, 7});
    assertThat(observed(Fixtures.referee(problem), state, MismatchKind.WRONG_ANSWER, path))
        .filteredOn(observation -> observation.startsWith("REVERSED"))
        .isEqualTo(Stream.ofNullable(expected).toList());
  }

  @ParameterizedTest
  @CsvSource({
    "acwing-845, WRONG_COUNT, 1, OFF_BY -1;TOO_FEW",
    "acwing-845, WRONG_COUNT, 4, OFF_BY 2",
    "poj-1077, MALFORMED, DR, LETTER_CASE"
  })
  void aWrongCountOrLetterCaseIsObserved(
      String name, MismatchKind kind, String output, String expected) {
    Problem problem = ProblemFile.load(name);
    long twoMovesAway = problem.puzzle().state(new int[] {0, 1, 2, 3, 8, 5, 6, 4, 7});
    assertThat(observed(Fixtures.referee(problem), twoMovesAway, kind, output))
        .containsExactlyInAnyOrder(expected.split(";", -1));
  }

  @Test
  void onlyTheCauseIsKnownOfOutputThatIsMissingOrWasCut() {
    for (String output : Arrays.asList(null, "4 5 8 9" + " ".repeat(Mismatch.MAX_TEXT_LENGTH))) {
      assertThat(
              Observation.of(
                  CLOCKS, mismatch(CLOCKS, SAMPLE, MismatchKind.CRASHED, output, "trap")))
          .filteredOn(
              observation -> output != null || observation.type() != Observation.Type.NO_OUTPUT)
          .containsExactly(new Observation(Observation.Type.CAUSE, "trap"));
    }
  }

  private static KindTally crashes(String... outputsAndCauses) {
    KindTally tally = new KindTally();
    for (int i = 0; i < outputsAndCauses.length; i += 2) {
      tally.add(
          CLOCKS,
          mismatch(
              CLOCKS, SAMPLE, MismatchKind.CRASHED, outputsAndCauses[i], outputsAndCauses[i + 1]));
    }
    return tally;
  }

  @Test
  void aTallyKeepsOnlyWhatEveryMismatchSharesHoweverItIsMerged() {
    KindTally merged = new KindTally();
    merged.merge(crashes("1", "trap"));
    merged.merge(crashes("2", "trap"));
    for (KindTally tally : List.of(merged, crashes("1", "trap", "2", "trap"))) {
      assertThat(tally.shared(Observation.Type.CAUSE)).contains("trap");
      assertThat(tally.shared(Observation.Type.OUTPUT)).isEmpty();
      assertThat(tally.byDistance().counts()).isEqualTo(Map.of(4, 2L));
    }
    assertThat(crashes("1", "trap", "1", "aborted").shared(Observation.Type.CAUSE)).isEmpty();
  }

  @Test
  void missingSpacesAreSeenWhereTheProblemNeedsThem() {
    Referee referee = Fixtures.referee(ProblemFile.load("poj-1166"));
    assertThat(observed(referee, SAMPLE, MismatchKind.MALFORMED, "4589"))
        .containsExactly("NO_SPACES");
    assertThat(observed(referee, SAMPLE, MismatchKind.MALFORMED, "4598")).isEmpty();
  }
}
