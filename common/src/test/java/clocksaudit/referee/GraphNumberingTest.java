package clocksaudit.referee;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.LongStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class GraphNumberingTest {
  @ParameterizedTest
  @ValueSource(longs = {1, 2, 7, 1000})
  void theSumThatChecksCoverageIsThatOfTheNumberedStates(long solvable) {
    Numbering numbering = new GraphNumbering(solvable);
    long[] states = LongStream.range(0, solvable).map(numbering::state).toArray();
    assertThat(states).doesNotHaveDuplicates();
    assertThat(LongStream.of(states).map(numbering::number).toArray())
        .isEqualTo(LongStream.range(0, solvable).toArray());
    assertThat(numbering.sumOfSolvable()).isEqualTo(LongStream.of(states).sum());
  }
}
