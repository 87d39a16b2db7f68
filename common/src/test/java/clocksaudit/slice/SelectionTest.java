package clocksaudit.slice;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import clocksaudit.message.BadInputException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SelectionTest {
  private static final int[] EDGES = {0, 1, 2, 500, 999};

  private static List<Integer> states(Selection selection, int slices) {
    List<Integer> states = new ArrayList<>();
    Stream.concat(selection.edgeSlices(slices).stream(), selection.slices(slices).stream())
        .forEach(slice -> selection.forEach(slice, states::add));
    return states;
  }

  @ParameterizedTest
  @ValueSource(ints = {5, 6, 100, 997, 999, 1000, 5000})
  void givesTheEdgesFirstAndTheSameDistinctStatesForAnySlicing(int sample) {
    Selection selection = new Selection(1000, EDGES, sample);
    List<Integer> states = states(selection, 1);
    assertThat(states)
        .hasSize(Math.min(sample, 1000))
        .doesNotHaveDuplicates()
        .startsWith(0, 1, 2, 500, 999)
        .allMatch(state -> state >= 0 && state < 1000);
    assertThat(states(selection, 7)).isEqualTo(states);
    assertThat(selection.edgeSlices(7)).extracting(Slice::number).containsExactly(0, 0, 0, 0, 0);
  }

  @Test
  void coversASliceOfSeveralBlocks() {
    assertThat(states(new Selection(50_000, new int[] {0}, 50_000), 1))
        .isEqualTo(IntStream.range(0, 50_000).boxed().toList());
  }

  @Test
  void spreadsASampleOverEveryFaceOfEveryDial() {
    List<Integer> states = states(new Selection(1 << 30, new int[] {0}, 1025), 1);
    for (int dial = 0; dial < 30; dial++) {
      int bit = 1 << dial;
      assertThat(states.stream().filter(state -> (state & bit) != 0).count()).isBetween(440L, 590L);
    }
  }

  @Test
  void refusesASampleTooSmallForTheEdges() {
    assertThatThrownBy(() -> new Selection(1000, EDGES, 4))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("Use 5 or more");
  }
}
