package clocksaudit.order;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.SplittableRandom;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class SliceCutterTest {
  private static final Batches BATCHES = new Batches(11, 10_000, 64, 500);

  @Test
  void batchesGrowAfterTheEdgesToTheMostThatTheFormatAllows() {
    assertThat(starts(BATCHES)).containsExactly(0L, 11L, 75L, 331L, 831L, 1331L);
    assertThat(LongStream.of(11, 74, 830, 831, 9999).mapToObj(BATCHES::around))
        .containsExactly(
            new Range(11, 75),
            new Range(11, 75),
            new Range(331, 831),
            new Range(831, 1331),
            new Range(9831, 10_000));
    assertThat(starts(new Batches(5, 9, 64, 2))).containsExactly(0L, 2L, 4L, 5L, 7L, 9L);
    assertThat(new Batches(5, 20, 64, 500).around(5)).isEqualTo(new Range(5, 20));
  }

  private static LongStream starts(Batches batches) {
    return LongStream.iterate(0, start -> batches.around(start).to()).limit(6);
  }

  @Test
  void anySizesAndSlicesHandOutEachBatchWholeAndOnce() {
    List<Range> gaps = List.of(new Range(11, 831), new Range(1831, 10_000));
    for (int seed = 1; seed < 40; seed++) {
      SplittableRandom random = new SplittableRandom(seed);
      SliceCutter cutter = new SliceCutter(BATCHES, gaps, seed % 2 == 0 ? seed : null, 1);
      List<Long> judged = new ArrayList<>();
      while (cutter.hasNext()) {
        Slice slice = cutter.next(random.nextInt(1, 3000));
        assertThat(List.of(slice.from(), slice.to()))
            .allMatch(end -> BATCHES.startFrom(end) == end);
        LongStream.range(slice.from(), slice.to()).forEach(judged::add);
      }
      assertThat(judged)
          .isEqualTo(
              gaps.stream()
                  .flatMap(gap -> LongStream.range(gap.from(), gap.to()).boxed())
                  .toList());
    }
  }

  @Test
  void slicesAreNumberedInOrderAfterTheEdgeStates() {
    SliceCutter cutter =
        new SliceCutter(
            new Batches(4, 30, 1, 1), List.of(new Range(0, 4), new Range(4, 30)), null, 7);
    cutter.leaveOut(List.of(new Range(20, 25), new Range(10, 20)));
    assertThat(cutter.statesLeft()).isEqualTo(15);
    assertThat(Stream.generate(() -> cutter.next(5)).limit(4))
        .containsExactly(
            new Slice(0, 0, 4), new Slice(7, 4, 9), new Slice(8, 9, 10), new Slice(9, 25, 30));
    assertThat(cutter.hasNext()).isFalse();
  }

  @Test
  void whatIsLeftOfTheUsersSlicesKeepsTheirNumbers() {
    SliceCutter cutter =
        new SliceCutter(new Batches(4, 44, 1, 1), List.of(new Range(17, 44)), 4, 7);
    assertThat(Stream.generate(() -> cutter.next(1)).limit(3))
        .containsExactly(new Slice(1, 17, 24), new Slice(2, 24, 34), new Slice(3, 34, 44));
  }

  @Test
  void aRangeHoldsItsStartButNotItsEnd() {
    assertThat(new Range(5, 9).cut(2)).containsExactly(new Range(5, 7), new Range(7, 9));
    assertThat(LongStream.range(0, 9).filter(new Range(5, 7)::holds)).containsExactly(5L, 6L);
  }

  @Test
  void cutsTheLargestRangeWithoutOverflow() {
    assertThat(
            new Range(0, 1L << 62).cut(100_000).stream().mapToLong(Range::size).summaryStatistics())
        .extracting(LongSummaryStatistics::getSum, sizes -> sizes.getMax() - sizes.getMin())
        .containsExactly(1L << 62, 1L);
  }
}
