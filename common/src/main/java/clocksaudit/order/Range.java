package clocksaudit.order;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/** The numbers from one up to, but not including, another. */
public record Range(long from, long to) implements Serializable {
  public static Range ofOne(long number) {
    return new Range(number, number + 1);
  }

  /** Cuts it into this many parts, which differ in size by one at most. */
  public List<Range> cut(int parts) {
    return IntStream.range(0, parts)
        .mapToObj(part -> new Range(startOfPart(part, parts), startOfPart(part + 1, parts)))
        .toList();
  }

  long startOfPart(int part, int parts) {
    return from + size() / parts * part + size() % parts * part / parts;
  }

  /** The parts of it that none of the others cover, in order. */
  public List<Range> minus(Collection<Range> others) {
    List<Range> parts = new ArrayList<>();
    long end = from;
    for (Range other : others.stream().sorted(Comparator.comparingLong(Range::from)).toList()) {
      parts.add(new Range(end, Math.min(to, other.from)));
      end = Math.max(end, other.to);
    }
    parts.add(new Range(end, to));
    return parts.stream().filter(part -> part.size() > 0).toList();
  }

  public long size() {
    return to - from;
  }

  public boolean holds(long number) {
    return number >= from && number < to;
  }
}
