package clocksaudit.program.trial;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.BitSet;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class SetCoverTest {
  private static List<BitSet> sets(long... masks) {
    return LongStream.of(masks).mapToObj(mask -> BitSet.valueOf(new long[] {mask})).toList();
  }

  private static long union(long[] masks, Stream<Integer> tests) {
    return tests.mapToLong(test -> masks[test]).reduce(0, (a, b) -> a | b);
  }

  @Test
  void findsASetAsSmallAsAnyThatASearchOfAllSetsFinds() {
    for (int seed = 0; seed < 300; seed++) {
      SplittableRandom random = new SplittableRandom(seed);
      int solvers = seed % 50 == 0 ? 20 : random.nextInt(1, 13);
      long[] masks =
          random
              .longs(random.nextInt(11))
              .map(mask -> mask & random.nextLong() & ((1L << solvers) - 1))
              .toArray();
      long all = union(masks, IntStream.range(0, masks.length).boxed());
      int fewest =
          IntStream.range(0, 1 << masks.length)
              .filter(set -> union(masks, BitSet.valueOf(new long[] {set}).stream().boxed()) == all)
              .map(Integer::bitCount)
              .min()
              .orElseThrow();
      List<Integer> chosen = SetCover.choose(sets(masks));
      assertThat(chosen).as("seed %s", seed).hasSize(fewest);
      assertThat(union(masks, chosen.stream())).isEqualTo(all);
    }
  }

  @Test
  void prefersSimplerTestsAmongSetsOfOneSize() {
    assertThat(SetCover.choose(sets(0b001, 0b011, 0b110))).containsExactly(0, 2);
  }

  @Test
  void isGreedyBeyondTwentySolvers() {
    long half = (1L << 11) - 1;
    assertThat(SetCover.choose(sets(1, half, half << 11, 0xffffL << 3))).containsExactly(1, 2, 3);
  }
}
