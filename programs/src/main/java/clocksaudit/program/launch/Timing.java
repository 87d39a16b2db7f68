package clocksaudit.program.launch;

/**
 * When a run's answers came, in nanoseconds on the program's {@link UsageMeter clock}.
 *
 * @param nanos how long the run has lasted
 * @param answers how many answers were seen while it lasted
 * @param slowestAnswer the index of the answer that the longest wait was for
 */
public record Timing(
    long nanos, int answers, long lastAnswerNanos, long longestWait, int slowestAnswer) {
  public static final Timing START = new Timing(0, 0, 0, 0, 0);

  /** The timing at a later moment, by which this many answers have come. */
  public Timing at(long now, int answersNow) {
    long wait = now - lastAnswerNanos;
    return new Timing(
        now,
        answersNow,
        answersNow > answers ? now : lastAnswerNanos,
        Math.max(wait, longestWait),
        wait > longestWait ? answers : slowestAnswer);
  }
}
