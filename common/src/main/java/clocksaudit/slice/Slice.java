package clocksaudit.slice;

import java.io.Serializable;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A range of positions in a {@link Selection}. The edge states run first, in ranges of their own,
 * and are counted with slice 0.
 */
public record Slice(int number, int from, int to) implements Serializable {
  /** Cuts a range into this many parts that differ in size by one at most. */
  public static List<Slice> cut(int from, int to, int parts) {
    long size = (long) to - from;
    return IntStream.range(0, parts)
        .mapToObj(
            part ->
                new Slice(
                    part,
                    from + (int) (size * part / parts),
                    from + (int) (size * (part + 1) / parts)))
        .toList();
  }

  public int size() {
    return to - from;
  }
}
