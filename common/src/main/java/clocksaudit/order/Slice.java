package clocksaudit.order;

import java.io.Serializable;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The positions of a {@link StateOrder} that one task judges. Those with one number share a row in
 * the report.
 */
public record Slice(int number, long from, long to) implements Serializable {
  /** Cuts a range into this many slices, numbered from 0. */
  public static List<Slice> cut(long from, long to, int parts) {
    List<Range> ranges = new Range(from, to).cut(parts);
    return IntStream.range(0, parts)
        .mapToObj(part -> new Slice(part, ranges.get(part).from(), ranges.get(part).to()))
        .toList();
  }

  public Range range() {
    return new Range(from, to);
  }

  public long size() {
    return to - from;
  }
}
