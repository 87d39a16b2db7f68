package clocksaudit.analysis;

import static clocksaudit.Fixtures.CLOCKS;
import static clocksaudit.Fixtures.LIGHTS;
import static org.assertj.core.api.Assertions.assertThat;

import clocksaudit.Fixtures;
import clocksaudit.judge.StopLimits;
import clocksaudit.order.Range;
import clocksaudit.order.Slice;
import clocksaudit.order.StateOrder;
import clocksaudit.puzzle.DialPuzzle;
import clocksaudit.referee.Distances;
import clocksaudit.referee.Hash;
import clocksaudit.referee.Referee;
import clocksaudit.solver.Solver;
import clocksaudit.tally.Tally;
import clocksaudit.tally.Trait;
import clocksaudit.tally.Traits;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PatternsTest {

  private static final Trait B = Trait.cell(1);
  private static final Trait G = Trait.cell(6);

  private static Diagnosis diagnose(DialPuzzle puzzle, long judged, BiPredicate<Long, Traits> fails)
      throws Exception {
    Referee referee = Fixtures.referee(puzzle);
    StateOrder order = Fixtures.everyState(puzzle);
    List<Range> slices = List.of(new Range(0, judged));
    Solver solver =
        Fixtures.saying(puzzle, state -> fails.test(state, new Traits(referee, state)), "99");
    Tally tally =
        Fixtures.audit(puzzle, solver, new Slice(0, 0, judged), StopLimits.UNLIMITED).tally;

    return Patterns.diagnosis(referee, order, tally, slices);
  }

  private static List<Diagnosis.Group> patterns(BiPredicate<Long, Traits> fails) throws Exception {
    return Stream.ofNullable(diagnose(CLOCKS, CLOCKS.states(), fails).pattern()).toList();
  }

  private static Condition at(Trait trait, Integer... values) {
    return new Condition(trait, List.of(values));
  }

  private static Diagnosis.Group all(long states, Condition... conditions) {
    return new Diagnosis.Group(List.of(conditions), states);
  }

  private static boolean oneIn(int odds, long seed) {
    return Math.floorMod(Hash.mix(seed), odds) == 0;
  }

  @Test
  void namesTheDialsAndNothingThatFollowsFromThem() throws Exception {
    assertThat(patterns((state, traits) -> traits.of(B) == 2 && traits.of(G) == 3))
        .containsExactly(all(16_384, at(B, 2), at(G, 3)));
  }

  @Test
  void namesAMoveWithADial() throws Exception {
    assertThat(patterns((state, traits) -> traits.of(Trait.move(3)) == 3 && traits.of(G) >= 2))
        .containsExactly(all(32_768, at(G, 2, 3), at(Trait.move(3), 3)));
  }

  @Test
  void namesALength() throws Exception {
    assertThat(patterns((state, traits) -> traits.of(Trait.LENGTH) > 22))
        .containsExactly(all(706, at(Trait.LENGTH, 23, 24, 25, 26, 27)));
  }

  @Test
  void namesAConditionThatOnlySomeOfItsStatesFailOn() throws Exception {

    assertThat(patterns((state, traits) -> traits.of(B) == 2 && oneIn(10, state)))
        .containsExactly(new Diagnosis.Group(List.of(at(B, 2)), 65_536L));
  }

  @Test
  void namesUnsolvableStates() throws Exception {
    assertThat(
            Stream.ofNullable(
                    diagnose(
                            LIGHTS,
                            LIGHTS.states(),
                            (state, traits) ->
                                traits.of(Trait.LENGTH) == Distances.UNSOLVABLE && state % 2 == 0)
                        .pattern())
                .toList())
        .containsExactly(
            all(30_720, at(Trait.cell(15), 0), at(Trait.LENGTH, Distances.UNSOLVABLE)));
  }

  @Test
  void namesNoLengthForOneSolvableFailureAmongUnsolvableOnes() throws Exception {
    Diagnosis diagnosis =
        diagnose(
            LIGHTS,
            LIGHTS.states(),
            (state, traits) -> traits.of(Trait.LENGTH) == Distances.UNSOLVABLE || state == 0);
    assertThat(diagnosis.pattern()).isNull();
  }

  @Test
  void namesNoListOfLengthsThatIsAsLongAsTheListOfFailures() throws Exception {
    Set<Integer> lengths = new HashSet<>(List.of(0, 1, 2, 3, 4, 5, 22, 23, 24, 25, 26, 27));
    Diagnosis diagnosis =
        diagnose(
            CLOCKS, CLOCKS.states(), (state, traits) -> lengths.remove(traits.of(Trait.LENGTH)));
    assertThat(diagnosis.failures()).isEqualTo(12);
    assertThat(Stream.ofNullable(diagnosis.pattern()).flatMap(group -> group.conditions().stream()))
        .noneMatch(condition -> condition.trait().equals(Trait.LENGTH));
  }

  @Test
  void claimsNothingFromAHandful() throws Exception {
    Diagnosis diagnosis = diagnose(CLOCKS, CLOCKS.states(), (state, traits) -> state < 9);
    assertThat(diagnosis)
        .extracting(Diagnosis::failures, Diagnosis::pattern)
        .containsExactly(9L, null);
  }

  @ParameterizedTest
  @ValueSource(ints = {2, 30, 1000, 5000, 12_000, 15_000})
  void claimsNothingFromScatteredFailures(int odds) throws Exception {
    Diagnosis diagnosis =
        diagnose(CLOCKS, CLOCKS.states(), (state, traits) -> oneIn(odds, 31L * state + odds));
    assertThat(diagnosis.failures()).isGreaterThanOrEqualTo(Diagnosis.FEWEST_FAILURES);
    assertThat(diagnosis.pattern()).isNull();
  }

  @Test
  void doesNotBlameADialThatHardlyVariedAmongTheJudgedStates() throws Exception {
    Diagnosis diagnosis =
        diagnose(CLOCKS, 4000, (state, traits) -> state < 4000 && oneIn(20, state));
    assertThat(diagnosis.failures()).isGreaterThan(100);
    assertThat(diagnosis.pattern()).isNull();
  }
}
