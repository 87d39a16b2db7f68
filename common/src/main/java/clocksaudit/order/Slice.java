package clocksaudit.order;

import java.io.Serializable;
import java.util.List;
import java.util.function.LongUnaryOperator;
import java.util.stream.IntStream;

/**
 * A range of positions in an {@link StateOrder}. Ranges with the same number count as one slice in
 * the report.
 */
public record Slice(int number, long from, long to) implements Serializable {
  /** Cuts a range into this many parts that differ in size by one at most. */
  public static List<Slice> cut(long from, long to, int parts) {
    long size = to - from;
    LongUnaryOperator start = part -> from + size / parts * part + size % parts * part / parts;
    return IntStream.range(0, parts)
        .mapToObj(part -> new Slice(part, start.applyAsLong(part), start.applyAsLong(part + 1L)))
        .toList();
  }

  public long size() {
    return to - from;
  }

  public boolean holds(long position) {
    return position >= from && position < to;
  }
}
