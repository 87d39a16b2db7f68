package clocksaudit.analysis;

import java.io.Serializable;
import java.util.List;

/**
 * What the failing states share.
 *
 * @param patterns none if nothing stands out, and two if one does not explain the failures
 * @param judgedLengths the lengths of the right answers among the judged states, ascending
 */
public record Diagnosis(
    long failures, long judged, List<Group> patterns, List<Integer> judgedLengths)
    implements Serializable {
  /** With fewer failures than this, no pattern is looked for. */
  public static final int FEWEST_FAILURES = 10;

  /**
   * The states that meet some conditions.
   *
   * @param failing how many of them fail
   */
  public record Group(List<Condition> conditions, long judged, long failing)
      implements Serializable {}
}
