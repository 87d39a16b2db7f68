package clocksaudit.puzzle;

import java.util.Locale;

/** The ways in which a solver can fail a state. Where several apply, the first counts. */
public enum Kind {
  TIMED_OUT,
  TOO_MUCH_OUTPUT,
  CRASHED,
  MALFORMED,
  MISSED_SOLUTION,
  WRONG_ANSWER,
  NOT_SHORTEST,
  NOT_LOWEST;

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
