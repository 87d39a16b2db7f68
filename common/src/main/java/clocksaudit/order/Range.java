package clocksaudit.order;

import java.io.Serializable;
import java.util.List;
import java.util.function.LongUnaryOperator;
import java.util.stream.LongStream;

/** The numbers from one up to, but not including, another. */
public record Range(long from, long to) implements Serializable {
  public static Range ofOne(long number) {
    return new Range(number, number + 1);
  }

  /** Cuts it into this many parts, which differ in size by one at most. */
  public List<Range> cut(int parts) {
    long size = size();
    LongUnaryOperator start = part -> from + size / parts * part + size % parts * part / parts;
    return LongStream.range(0, parts)
        .mapToObj(part -> new Range(start.applyAsLong(part), start.applyAsLong(part + 1)))
        .toList();
  }

  public long size() {
    return to - from;
  }

  public boolean holds(long number) {
    return number >= from && number < to;
  }

  /** The items of a list whose indexes are in this range. */
  public <T> List<T> of(List<T> items) {
    return items.subList((int) from, (int) to);
  }
}
