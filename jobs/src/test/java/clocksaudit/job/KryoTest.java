package clocksaudit.job;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import clocksaudit.diagnosis.Census;
import clocksaudit.diagnosis.Condition;
import clocksaudit.puzzle.Answer;
import clocksaudit.puzzle.Kind;
import clocksaudit.puzzle.Puzzle;
import clocksaudit.puzzle.Puzzles;
import clocksaudit.referee.Bfs;
import clocksaudit.referee.Distances;
import clocksaudit.referee.Referee;
import clocksaudit.slice.Receipt;
import clocksaudit.slice.Selection;
import clocksaudit.slice.Slice;
import clocksaudit.tally.Mismatch;
import clocksaudit.tally.Tally;
import clocksaudit.tally.Traits;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.spark.SparkConf;
import org.apache.spark.serializer.KryoSerializer;
import org.apache.spark.serializer.SerializerInstance;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import scala.reflect.ClassTag;

class KryoTest {
  private static final Puzzle PUZZLE = Puzzles.load("lights-out-4x4");
  private static final Distances DISTANCES = Bfs.search(PUZZLE, reached -> {});

  private static Object roundTrip(Object value) throws IOException {
    SparkConf conf = new Settings(Map.of()).spark();
    assertThat(conf.get("spark.serializer")).isEqualTo(KryoSerializer.class.getName());
    SerializerInstance kryo = new KryoSerializer(conf).newInstance();
    ClassTag<Object> any = ClassTag.apply(Object.class);
    return kryo.deserialize(kryo.serialize(value, any), any);
  }

  static Stream<Object> values() {
    Referee referee = new Referee(PUZZLE, DISTANCES, false);
    Tally tally = new Tally(PUZZLE);
    Answer answer = new Answer();
    answer.add(0, 1000);
    tally.addMismatch(
        Mismatch.of(PUZZLE, referee, 0, Kind.NOT_SHORTEST, answer),
        answer,
        new Traits(PUZZLE, referee).of(0));
    answer.setFault(Kind.CRASHED, null);
    tally.addMismatch(
        Mismatch.of(PUZZLE, referee, 1, Kind.CRASHED, answer),
        answer,
        new Traits(PUZZLE, referee).of(1));
    Slice slice = new Slice(1, 2, 30);
    Census census =
        Census.of(
            PUZZLE,
            referee,
            new Selection(PUZZLE.states(), DISTANCES.edgeStates(), 99),
            List.of(slice),
            List.of(new Condition(0, List.of(0))));
    return Stream.of(
        DISTANCES,
        slice,
        census,
        new SliceTask.Result(new Receipt(slice, 2, "executor", 3, 4), tally));
  }

  @ParameterizedTest
  @MethodSource("values")
  void whatTravelsComesBackTheSame(Object value) throws IOException {
    assertThat(roundTrip(value)).isNotSameAs(value).usingRecursiveComparison().isEqualTo(value);
  }

  @Test
  void registrationIsRequired() {
    assertThatThrownBy(() -> roundTrip(new Answer())).hasMessageContaining("not registered");
  }

  @Test
  void theUsersSettingsWinAndTheirRegistratorJoinsOurs() throws IOException {
    SparkConf conf =
        new Settings(
                Map.of(
                    "spark.kryo.registrationRequired", "false", "spark.kryo.registrator", "Theirs"))
            .spark();
    assertThat(conf.get("spark.kryo.registrationRequired")).isEqualTo("false");
    assertThat(conf.get("spark.kryo.registrator"))
        .isEqualTo("Theirs," + Registrator.class.getName());
  }
}
