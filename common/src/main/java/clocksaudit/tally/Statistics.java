package clocksaudit.tally;

import java.util.Map;
import java.util.SortedMap;
import org.jspecify.annotations.Nullable;

/** Statistics of answer lengths. The deviation is that of the population. */
public record Statistics(
    int minLength, int maxLength, double meanLength, double medianLength, double stddevLength) {
  /** Null if nothing was counted. */
  static @Nullable Statistics of(SortedMap<Integer, Long> counts) {
    if (counts.isEmpty()) {
      return null;
    }
    long total = counts.values().stream().mapToLong(Long::longValue).sum();
    double mean =
        counts.entrySet().stream().mapToDouble(e -> (double) e.getKey() * e.getValue()).sum()
            / (double) total;
    double squares =
        counts.entrySet().stream()
            .mapToDouble(e -> Math.pow(e.getKey() - mean, 2) * e.getValue())
            .sum();
    double median = (atRank(counts, (total - 1) / 2) + atRank(counts, total / 2)) / 2.0;
    return new Statistics(
        counts.firstKey(), counts.lastKey(), mean, median, Math.sqrt(squares / (double) total));
  }

  private static int atRank(SortedMap<Integer, Long> counts, long rank) {
    long seen = 0;
    for (Map.Entry<Integer, Long> entry : counts.entrySet()) {
      seen += entry.getValue();
      if (seen > rank) {
        return entry.getKey();
      }
    }
    throw new IllegalArgumentException("No length has rank " + rank);
  }
}
