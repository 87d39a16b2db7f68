package clocksaudit.tally;

import clocksaudit.text.Text;

/** What happened when a state that had failed was run again. */
public enum Recurrence {
  UNTRIED,
  FAILS_ALONE,
  RIGHT_ALONE,
  /** It was not run alone, but earlier failures of its run were right alone. */
  PROBABLY_RIGHT_ALONE,
  NOT_REPEATED,
  /** It is right as the last state of a run, and wrong where others follow it. */
  NEEDS_LATER_STATES,
  /** A later attempt at its whole slice saw a right answer. */
  RIGHT_ON_RETRY,
  /** Its run failed, and the search for the state that causes this did not finish. */
  NOT_LOCATED;

  /** The detail of a mismatch that came after this many other states in its process. */
  public String describe(long statesBefore, String detail) {
    String note =
        switch (this) {
          case UNTRIED, FAILS_ALONE, NEEDS_LATER_STATES -> "";
          case RIGHT_ALONE ->
              "right when run alone, and fails only after %s in the same process"
                  .formatted(Text.count(statesBefore, "other state"));
          case PROBABLY_RIGHT_ALONE ->
              "not run alone; earlier states of this process failed only after others";
          case NOT_REPEATED -> "it did not fail when run again";
          case RIGHT_ON_RETRY -> "it was answered right when its slice was run again";
          case NOT_LOCATED -> "this state or a later one; the search for it was cut short";
        };
    return note.isEmpty() || detail.isEmpty() ? note + detail : note + "; " + detail;
  }
}
