package clocksaudit.spark;

import java.io.Serializable;
import org.apache.spark.util.LongAccumulator;

/**
 * A number for the Spark UI. It is for display only, since a task that is retried can count twice.
 */
public final class Counter implements Serializable {
  private final LongAccumulator accumulator;

  Counter(LongAccumulator accumulator) {
    this.accumulator = accumulator;
  }

  public void add(long more) {
    accumulator.add(more);
  }
}
