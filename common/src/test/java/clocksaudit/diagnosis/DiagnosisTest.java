package clocksaudit.diagnosis;

import static clocksaudit.Fixtures.CLOCKS;
import static clocksaudit.Fixtures.LIGHTS;
import static org.assertj.core.api.Assertions.assertThat;

import clocksaudit.Fixtures;
import clocksaudit.puzzle.Puzzle;
import clocksaudit.referee.Distances;
import clocksaudit.referee.Referee;
import clocksaudit.slice.Slice;
import clocksaudit.tally.Hash;
import clocksaudit.tally.Tally;
import clocksaudit.tally.Traits;
import java.util.List;
import java.util.function.BiPredicate;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DiagnosisTest {
  private static final int B = 1;
  private static final int G = 6;
  private static final int MOVE_1 = 9;
  private static final int LENGTH = 18;
  private static final String NO_PATTERN = "No dial, move or length stands out among the failures.";

  private static String diagnose(Puzzle puzzle, int judged, BiPredicate<Integer, int[]> fails)
      throws Exception {
    Referee referee = Fixtures.referee(puzzle);
    Traits traits = new Traits(puzzle, referee);
    Slice slice = new Slice(0, 0, judged);
    Tally tally =
        Fixtures.audit(
                puzzle,
                Fixtures.saying(puzzle, state -> fails.test(state, traits.of(state)), "99"),
                slice,
                Long.MAX_VALUE)
            .tally;
    return Diagnosis.of(
            puzzle,
            tally,
            conditions ->
                Census.of(puzzle, referee, Fixtures.everyState(puzzle), List.of(slice), conditions))
        .text();
  }

  private static String diagnose(BiPredicate<Integer, int[]> fails) throws Exception {
    return diagnose(CLOCKS, CLOCKS.states(), fails);
  }

  private static boolean oneIn(int odds, long seed) {
    return Math.floorMod(Hash.mix(seed), odds) == 0;
  }

  @Test
  void namesTheDialsAndNothingThatFollowsFromThem() throws Exception {
    assertThat(diagnose((state, traits) -> traits[B] == 2 && traits[G] == 3))
        .isEqualTo(
            "Every failure has dial B at 6 and dial G at 9. All 16,384 judged states like that fail.");
  }

  @Test
  void namesAMoveWithADial() throws Exception {
    assertThat(diagnose((state, traits) -> traits[MOVE_1 + 3] == 3 && traits[G] >= 2))
        .isEqualTo(
            "Every failure has dial G at 6 or 9 and a right answer that uses move 4 exactly 3 times. All 32,768 judged states like that fail.");
  }

  @Test
  void namesSeveralMovesInOnePhrase() throws Exception {
    assertThat(diagnose((state, traits) -> traits[MOVE_1] == 1 && traits[MOVE_1 + 8] == 0))
        .startsWith(
            "Every failure has a right answer that uses move 1 once and move 9 not at all.");
  }

  @Test
  void namesALength() throws Exception {
    assertThat(diagnose((state, traits) -> traits[LENGTH] > 22))
        .isEqualTo(
            "Every failure has a right answer of 23 to 27 moves. All 706 judged states like that fail.");
  }

  @Test
  void saysHowManyOfTheStatesThatFitDoFail() throws Exception {
    assertThat(diagnose((state, traits) -> traits[B] == 2 && oneIn(10, state)))
        .matches(
            "Every failure has dial B at 6\\. Of the 65,536 judged states like that, 6,\\d+ fail \\(10%\\)\\.");
  }

  @Test
  void seesThroughAFewFailuresOfAnotherBug() throws Exception {
    assertThat(diagnose((state, traits) -> traits[B] == 2 || oneIn(5000, state)))
        .matches("65,536 of the 65,5\\d\\d failures have dial B at 6\\. All 65,536 .*");
  }

  @Test
  void namesUnsolvableStates() throws Exception {
    assertThat(
            diagnose(
                LIGHTS,
                LIGHTS.states(),
                (state, traits) ->
                    traits[traits.length - 1] == Distances.UNSOLVABLE && state % 2 == 0))
        .startsWith("Every failure has dial P at 0 and no solution.");
  }

  @Test
  void claimsNothingFromAHandful() throws Exception {
    assertThat(diagnose((state, traits) -> state < 5)).contains("too few");
  }

  @ParameterizedTest
  @ValueSource(ints = {2, 30, 1000, 5000, 12_000, 15_000})
  void claimsNothingFromScatteredFailures(int odds) throws Exception {
    assertThat(diagnose((state, traits) -> oneIn(odds, 31L * state + odds))).isEqualTo(NO_PATTERN);
  }

  @Test
  void doesNotBlameADialThatHardlyVariedAmongTheJudgedStates() throws Exception {
    assertThat(diagnose(CLOCKS, 4000, (state, traits) -> state < 4000 && oneIn(20, state)))
        .isEqualTo(NO_PATTERN);
  }
}
