package clocksaudit.referee;

import clocksaudit.problem.Problem;
import clocksaudit.text.UnfinishedException;
import java.io.Serializable;
import java.util.function.LongToIntFunction;

/** The fewest moves that solve each state. They count only once they are certified. */
public interface Distances extends Serializable {
  /** Above every true distance: no shortest answer makes any of 64 moves more than 23 times. */
  int UNSOLVABLE = 1500;

  int of(long state);

  /** The same as {@link #of}, in the form that is quickest to call again and again. */
  default LongToIntFunction lookup() {
    return this::of;
  }

  long solvableStates();

  /** How many parts the certificate has. A part proves nothing: all must be checked. */
  int parts();

  /** Checks a range of the parts, and throws if one does not hold. */
  void certify(Problem problem, int fromPart, int toPart);

  /** The exception for distances that were shown to be wrong. */
  static UnfinishedException refuted(String what) {
    return new UnfinishedException(
        what + ", so no verdict can be trusted. This is a bug in clocks-audit or faulty memory.");
  }
}
