package clocksaudit.puzzle;

import java.util.Locale;

/** The ways in which a solver can fail a state. Where several apply, the first counts. */
public enum MismatchKind {
  TIMED_OUT,
  OUT_OF_MEMORY,
  TOO_MUCH_OUTPUT,
  CRASHED,
  MALFORMED,
  MISSED_SOLUTION,
  WRONG_ANSWER,
  NOT_SHORTEST,
  WRONG_COUNT,
  NOT_LOWEST;

  /** Whether the run itself failed, whatever it printed. */
  public boolean isAboutTheRun() {
    return compareTo(CRASHED) <= 0;
  }

  /** Whether each such failure uses up a whole limit of time or memory. */
  public boolean isCostly() {
    return this == TIMED_OUT || this == OUT_OF_MEMORY;
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
