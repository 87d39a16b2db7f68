package clocksaudit.analysis;

import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the failing states share.
 *
 * @param pattern null if nothing stands out
 * @param judgedLengths the lengths of the right answers among the judged states, ascending
 */
public record Diagnosis(long failures, @Nullable Group pattern, List<Integer> judgedLengths)
    implements Serializable {
  /** With fewer failures than this, no pattern is looked for. */
  static final int FEWEST_FAILURES = 10;

  /**
   * Conditions that every failing state meets, and how many of the judged states meet them. That is
   * null if they were too many to count.
   */
  public record Group(List<Condition> conditions, @Nullable Long judged) implements Serializable {}
}
