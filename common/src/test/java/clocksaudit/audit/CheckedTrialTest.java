package clocksaudit.audit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import clocksaudit.Fixtures;
import clocksaudit.puzzle.Answer;
import clocksaudit.puzzle.Kind;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CheckedTrialTest {
  private static final long[] STATE = {7};

  private final List<String> runs = new ArrayList<>();

  private static Trial.Outcome outcome(String how) {
    return switch (how) {
      case "right", "slow" ->
          new Trial.Answered(
              List.of(new Verdict(Fixtures.answer("1"), null)),
              0,
              how.equals("slow") ? 51 : 50,
              false);
      case "tie" ->
          new Trial.Answered(List.of(new Verdict(Fixtures.answer("2"), null)), 0, 0, false);
      case "wrong" ->
          new Trial.Answered(
              List.of(new Verdict(Fixtures.answer("3"), Kind.WRONG_ANSWER)), 0, 0, false);
      case "cut" -> new Trial.Cut(List.of());
      default ->
          new Trial.Failed(
              List.of(),
              new Verdict(Answer.ofFault(Kind.valueOf(how), null, ""), Kind.valueOf(how)));
    };
  }

  private Trial trial(String hosted, String cold, int runsToCheck) {
    return new CheckedTrial(
        (states, grace) -> outcome(hosted),
        (states, grace) -> {
          runs.add(cold);
          return outcome(cold);
        },
        Duration.ofNanos(100),
        runsToCheck);
  }

  @ParameterizedTest
  @CsvSource({
    "right, tie",
    "right, wrong",
    "wrong, right",
    "CRASHED, right",
    "right, TIMED_OUT",
    "right, OUT_OF_MEMORY",
    "slow, wrong"
  })
  void anyDifferenceEndsTheUseOfTheHost(String hosted, String cold) {
    assertThatThrownBy(() -> trial(hosted, cold, 1).run(STATE, 0))
        .isInstanceOf(CheckedTrial.HostDiffers.class)
        .hasMessageContaining("state 7");
  }

  @ParameterizedTest
  @CsvSource({
    "TIMED_OUT, right,",
    "OUT_OF_MEMORY, right,",
    "slow, TIMED_OUT, TIMED_OUT",
    "wrong, cut, WRONG_ANSWER"
  })
  void nearALimitTheNewProcessDecides(String hosted, String cold, Kind kind) throws Exception {
    Verdict wrong = trial(hosted, cold, 0).run(STATE, 0).firstWrong();
    assertThat(wrong == null ? null : wrong.kind()).isEqualTo(kind);
    assertThat(runs).hasSize(1);
  }

  @ParameterizedTest
  @CsvSource({"right, 2, 2", "right, 0, 0", "wrong, 0, 3", "CRASHED, 1, 4", "cut, 9, 0"})
  void repeatsTheFirstRunsAndTheFirstFailures(String both, int runsToCheck, int repeated)
      throws Exception {
    Trial trial = trial(both, both, runsToCheck);
    for (int run = 0; run < 9; run++) {
      assertThat(trial.run(STATE, 0)).isInstanceOf(outcome(both).getClass());
    }
    assertThat(runs).hasSize(repeated);
  }
}
