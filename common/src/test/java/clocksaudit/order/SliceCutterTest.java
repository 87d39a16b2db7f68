package clocksaudit.order;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.SplittableRandom;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SliceCutterTest {
  private static final Batches BATCHES = new Batches(11, 10_000, 64, 500);

  @Test
  void batchesGrowAfterTheEdgesToTheMostThatTheFormatAllows() {
    assertThat(LongStream.iterate(0, BATCHES::end).limit(6))
        .containsExactly(0L, 11L, 75L, 331L, 831L, 1331L);
    assertThat(List.of(BATCHES.end(74), BATCHES.end(830), BATCHES.end(9999)))
        .containsExactly(75L, 831L, 10_000L);
    assertThat(LongStream.iterate(0, new Batches(5, 9, 64, 2)::end).limit(6))
        .containsExactly(0L, 2L, 4L, 5L, 7L, 9L);
    assertThat(new Batches(5, 20, 64, 500).end(5)).isEqualTo(20);
  }

  @Test
  void anyCoresAndSlicesHandOutEachBatchWholeAndOnce() {
    List<Range> gaps = List.of(new Range(11, 831), new Range(1831, 10_000));
    for (int seed = 1; seed < 40; seed++) {
      SplittableRandom random = new SplittableRandom(seed);
      SliceCutter schedule =
          seed % 2 == 0
              ? SliceCutter.fixed(BATCHES, gaps, Slice.cut(11, 10_000, seed))
              : SliceCutter.paced(BATCHES, gaps, seed, 0);
      List<Long> judged = new ArrayList<>();
      while (schedule.statesLeft() > 0) {
        Slice slice = schedule.next(random.nextInt(1, 9), Duration.ofSeconds(4));
        assertThat(List.of(slice.from(), slice.to()))
            .allMatch(end -> BATCHES.startFrom(end) == end);
        long reached = random.nextBoolean() ? slice.to() : BATCHES.end(slice.from());
        LongStream.range(slice.from(), reached).forEach(judged::add);
        schedule.finished(slice, reached - slice.from(), random.nextInt(5000), reached);
      }
      assertThat(judged.stream().sorted().toList())
          .isEqualTo(
              gaps.stream()
                  .flatMap(gap -> LongStream.range(gap.from(), gap.to()).boxed())
                  .toList());
    }
  }

  @ParameterizedTest
  @CsvSource({"1000000, 4000", "8016, 2000", "416, 200"})
  void slicesTakeSomeSecondsAndShrinkTowardsTheEnd(long states, long size) {
    SliceCutter schedule =
        SliceCutter.paced(new Batches(0, states, 1, 1), List.of(new Range(0, states)), 16, 7);
    Slice first = schedule.next(1, Duration.ofSeconds(4));
    assertThat(first).isEqualTo(new Slice(7, 0, 16));
    schedule.finished(first, 16, 16, 16);
    assertThat(schedule.next(2, Duration.ofSeconds(4))).isEqualTo(new Slice(8, 16, 16 + size));
  }

  @Test
  void aSliceHoldsItsStartButNotItsEnd() {
    assertThat(Slice.cut(5, 9, 2)).containsExactly(new Slice(0, 5, 7), new Slice(1, 7, 9));
    assertThat(LongStream.range(0, 9).filter(new Range(5, 7)::holds)).containsExactly(5L, 6L);
  }

  @Test
  void cutsTheLargestRangeWithoutOverflow() {
    assertThat(Slice.cut(0, 1L << 62, 100_000).stream().mapToLong(Slice::size).summaryStatistics())
        .extracting(LongSummaryStatistics::getSum, sizes -> sizes.getMax() - sizes.getMin())
        .containsExactly(1L << 62, 1L);
  }
}
