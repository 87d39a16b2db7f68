package clocksaudit.program;

import clocksaudit.puzzle.Kind;
import org.jspecify.annotations.Nullable;

/**
 * One process, from start to end.
 *
 * @param fault the limit that it hit or its crash, or null if it ended well
 * @param ending how it ended, in words
 */
record Run(Answers answers, @Nullable Kind fault, String ending, String stderr, long nanos) {
  Run failing(Kind kind, String why) {
    return new Run(answers, kind, why, stderr, nanos);
  }

  String detail() {
    if (stderr.isEmpty()) {
      return fault == null ? "" : ending;
    }
    return ending + "; stderr: " + stderr;
  }

  /** The reply of a process that was given one state. */
  Reply reply() {
    return new Reply(answers.text(0), fault, detail());
  }
}
