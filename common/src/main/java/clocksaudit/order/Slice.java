package clocksaudit.order;

import java.io.Serializable;

/**
 * The positions of a {@link StateOrder} that one task judges. Those with one number share a row in
 * the report.
 */
public record Slice(int number, long from, long to) implements Serializable {

  public Range range() {
    return new Range(from, to);
  }

  public long size() {
    return to - from;
  }
}
