package clocksaudit.puzzle.graph;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import clocksaudit.text.BadInputException;
import clocksaudit.text.Text;
import clocksaudit.text.UnfinishedException;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ExplorerTest {
  /**
   * A board is a number in base 16, and 0 is solved. Move 1 halves it, and the others double it and
   * add.
   */
  private record Counter(int cells, int states, int moveCount) implements MoveRules {
    @Override
    public int codeLimit() {
      return 16;
    }

    @Override
    public List<Integer> numbers() {
      return IntStream.range(0, 16).boxed().toList();
    }

    @Override
    public void forEachStart(Consumer<int[]> action) {
      action.accept(new int[cells]);
    }

    @Override
    public boolean move(int[] board, int move, int[] result) {
      int value = IntStream.of(board).reduce(0, (sum, digit) -> 16 * sum + digit);
      int next = move == 0 ? value / 2 : (2 * value + move - 1) % states;
      Arrays.setAll(result, cell -> next >> (4 * (cells - 1 - cell)) & 15);
      return true;
    }

    @Override
    public boolean isSolved(int[] board) {
      return IntStream.of(board).allMatch(digit -> digit == 0);
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {Graph.NO_MOVE, 7})
  void makingEveryMoveAgainFindsAPlantedWrongSuccessor(int wrong) {
    Explorer explorer = new Explorer(new Counter(4, 20_000, 3), () -> {});
    Graph graph = explorer.explore(Long.MAX_VALUE);
    assertThat(graph.states()).isEqualTo(20_000);
    graph.successors[3 * graph.find(new int[] {4, 3, 2, 1}) + 1] = wrong;
    assertThatThrownBy(() -> explorer.check(graph))
        .isInstanceOf(UnfinishedException.class)
        .hasMessageContaining("Move 2 gave two different results on the board 4 3 2 1");
  }

  @Test
  void aHeapThatIsTooSmallIsRefusedWithTheSizeToGive() {
    assertThatThrownBy(() -> new Explorer(new Counter(6, 1 << 24, 3), () -> {}).explore(4 << 20))
        .isInstanceOf(BadInputException.class)
        .hasMessageContainingAll("a heap of 4 MiB", "spark.driver.memory=3g");
  }

  @ParameterizedTest
  @CsvSource({"1, 33554432", "8, 33554432", "9, 29826161", "64, 4194304"})
  void theLimitsAreOnStatesAndOnStatesTimesMoves(int moves, int most) {
    GraphLimits limits = new GraphLimits(new BoardPacking(8, 16), moves, Long.MAX_VALUE);
    limits.check(most);
    assertThatThrownBy(() -> limits.check(most + 1))
        .hasMessageContaining("over " + Text.count(most, "state"));
  }
}
