package clocksaudit.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import clocksaudit.judge.Assignment;
import clocksaudit.judge.StopLimits;
import clocksaudit.order.Slice;
import clocksaudit.order.StateOrder;
import clocksaudit.problem.Problem;
import clocksaudit.puzzle.Answer;
import clocksaudit.puzzle.MismatchKind;
import clocksaudit.puzzle.Puzzle;
import clocksaudit.puzzle.PuzzleFile;
import clocksaudit.referee.Distances;
import clocksaudit.referee.Referee;
import clocksaudit.referee.bfs.Bfs;
import clocksaudit.tally.Attempt;
import clocksaudit.tally.Mismatch;
import clocksaudit.tally.Obstacle;
import clocksaudit.tally.PeakUsage;
import clocksaudit.tally.PlacedMismatch;
import clocksaudit.tally.Recurrence;
import clocksaudit.tally.Tally;
import clocksaudit.tally.TaskResult;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.spark.SparkConf;
import org.apache.spark.serializer.KryoSerializer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class KryoTest {
  private static final Puzzle PUZZLE = PuzzleFile.load("lights-out-4x4");
  private static final Distances DISTANCES = Bfs.search(Problem.of(PUZZLE), reached -> {});

  private static Object roundTrip(Object value) {
    return Encoding.KRYO.decode(Encoding.KRYO.encode(value));
  }

  static Stream<Object> values() {
    Referee referee = new Referee(Problem.of(PUZZLE), DISTANCES);
    Tally tally = new Tally(PUZZLE);
    Answer answer = new Answer();
    answer.add(0, 2000);
    Slice slice = new Slice(1, 2, 30);
    tally.addState(0, 0, answer, MismatchKind.NOT_SHORTEST);
    tally.addMismatch(
        new PlacedMismatch(
            Mismatch.of(referee, 0, MismatchKind.NOT_SHORTEST, answer),
            2,
            slice.range(),
            Recurrence.RIGHT_ALONE),
        referee,
        StateOrder.of());
    answer.setFault(MismatchKind.CRASHED, null);
    Mismatch crash = Mismatch.of(referee, 1, MismatchKind.CRASHED, answer);
    tally.addMismatch(
        new PlacedMismatch(crash, 3, slice.range(), Recurrence.UNTRIED), referee, StateOrder.of());
    tally.addUsage(new PeakUsage(1, 2, 3L));
    return Stream.of(
        slice,
        new Assignment(1, slice, StopLimits.NONE.withTime(2, 3, 4, 5), true, 6),
        new TaskResult(
            new Attempt(slice, 2, "executor", 3, "attempt", null, true),
            tally,
            4,
            Obstacle.UNEXPLAINED));
  }

  @ParameterizedTest
  @MethodSource("values")
  void whatTravelsComesBackTheSame(Object value) {
    assertThat(roundTrip(value)).isNotSameAs(value).usingRecursiveComparison().isEqualTo(value);
  }

  @Test
  void registrationIsRequired() {
    assertThatThrownBy(() -> roundTrip(new Answer())).hasMessageContaining("not registered");
  }

  @Test
  void theUsersSettingsWin() throws IOException {
    SparkConf conf =
        new Settings(
                Map.of(
                    "spark.kryo.registrationRequired", "false", "spark.kryo.registrator", "Theirs"))
            .spark();
    assertThat(conf.get("spark.kryo.registrationRequired")).isEqualTo("false");
    assertThat(conf.get("spark.kryo.registrator")).isEqualTo("Theirs");
    assertThat(conf.get("spark.serializer")).isEqualTo(KryoSerializer.class.getName());
  }

  @Test
  void theApplicationIsNamedUnlessTheUserHasNamedItAndSparkSubmitKeepsItsUi() throws IOException {
    for (String given : List.of("clocks-audit.jar", "clocksaudit.cli.Main", "nightly")) {
      Settings settings =
          new Settings(Map.of("spark.app.name", given, "spark.submit.deployMode", "client"));
      settings.nameApplication("ours");
      assertThat(settings.spark().get("spark.app.name"))
          .isEqualTo(given.equals("nightly") ? given : "ours");
      assertThat(settings.spark().contains("spark.ui.enabled")).isFalse();
    }
    assertThat(new Settings(Map.of()).spark().get("spark.ui.enabled")).isEqualTo("false");
  }
}
